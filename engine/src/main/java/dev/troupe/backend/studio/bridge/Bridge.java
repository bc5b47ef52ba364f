package dev.troupe.backend.studio.bridge;

import akka.actor.ActorSystem;
import akka.http.javadsl.Http;
import akka.stream.Materializer;
import com.typesafe.config.ConfigFactory;
import dev.troupe.input.ToolError;
import dev.troupe.plugin.PluginSettings;
import java.util.concurrent.CompletionException;

/**
 * The server for one installed plugin. It has actors of its own, since the runner's load no HTTP.
 */
public final class Bridge implements AutoCloseable {
  private final PluginSettings settings;
  private final ActorSystem system;
  private final SessionRegistry board = new SessionRegistry();
  private final int port;

  /** Listens on the first free port of the plugin's range, or throws a {@link ToolError}. */
  public Bridge(PluginSettings settings) {
    this.settings = settings;
    system =
        ActorSystem.create(
            "bridge",
            ConfigFactory.parseResources("troupe/bridge.conf")
                .withFallback(ConfigFactory.parseResources("troupe/local.conf"))
                .withFallback(ConfigFactory.defaultReference()));
    port = listen();
  }

  public int port() {
    return port;
  }

  public SessionRegistry board() {
    return board;
  }

  /** Whether a plugin with these settings could find this bridge, and trust it. */
  public boolean serves(PluginSettings other) {
    return other.secret().equals(settings.secret()) && other.firstPort() == settings.firstPort();
  }

  private int listen() {
    Materializer streams = Materializer.matFromSystem(system);
    for (int candidate = settings.firstPort(); candidate <= settings.lastPort(); candidate++) {
      try {
        Http.get(system)
            .newServerAt(BridgeRoutes.HOST, candidate)
            .bind(new BridgeRoutes(board, settings.secret(), candidate, streams)::handle)
            .toCompletableFuture()
            .join();
        return candidate;
      } catch (CompletionException _) {
        // Another runner, or another program, has this one.
      }
    }
    close();
    throw new ToolError(
        "ports %d to %d are all taken, so Studio cannot connect; free one, or move the range with `troupe studio install --port N`"
            .formatted(settings.firstPort(), settings.lastPort()));
  }

  @Override
  public void close() {
    board.sessions().forEach(LiveSession::close);
    system.terminate();
  }
}
