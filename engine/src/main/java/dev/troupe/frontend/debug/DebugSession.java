package dev.troupe.frontend.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.model.plan.DebugLink;
import dev.troupe.model.result.RunListener;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.eclipse.lsp4j.debug.launch.DSPLauncher;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.jspecify.annotations.Nullable;

/** Joins a {@link DebugAdapter} to an editor's two streams. */
public final class DebugSession {
  /**
   * A run that the editor has asked for.
   *
   * @param folder is relative to the session's own
   * @param link null if the run is not to be debugged after all
   * @param listeners have to hear the run
   */
  public record Launch(
      String folder,
      List<String> arguments,
      @Nullable DebugLink link,
      List<RunListener> listeners,
      Consumer<String> output,
      CompletableFuture<?> cancel) {}

  /** Carries out a launch, and returns its exit code. */
  public interface Launcher {
    int run(Launch launch);
  }

  private DebugSession() {}

  /** Serves until the editor disconnects or vanishes, which ends its run. */
  public static void serve(
      Launcher launcher,
      Consumer<IntConsumer> input,
      Consumer<String> output,
      CompletableFuture<?> interrupt) {
    var adapter = new DebugAdapter(launcher);
    var requests = new TypedInput();
    var responses =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void flush() {
            output.accept(toString(UTF_8));
            reset();
          }
        };
    try (var reader = Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory())) {
      var connection =
          DSPLauncher.createServerLauncher(
              adapter,
              requests,
              responses,
              reader,
              next ->
                  message -> {
                    next.consume(message);
                    if (message instanceof RequestMessage) {
                      adapter.responded();
                    }
                  });
      adapter.connect(connection.getRemoteProxy());
      input.accept(requests);
      var _ = connection.startListening();
      CompletableFuture.anyOf(requests.ended(), adapter.disconnected(), interrupt).join();
      adapter.close();
      requests.accept(-1);
    }
  }
}
