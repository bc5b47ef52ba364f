package dev.troupe.backend.studio.bridge;

import dev.troupe.plugin.PluginFile;
import dev.troupe.plugin.PluginSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A runner's bridges: one for each Plugins folder in use, started on first use. Thread-safe. */
public final class Bridges implements AutoCloseable {
  /**
   * What is known of Studio on this machine.
   *
   * @param file where the plugin is or would be, if this system has such a place
   * @param plugin its settings, if it is installed
   * @param port of the bridge, or 0 if it is not listening
   * @param sessions of every project
   */
  public record Status(
      @Nullable PluginFile file,
      @Nullable PluginSettings plugin,
      int port,
      List<LiveSession> sessions) {}

  private final Map<PluginFile, Bridge> started = new HashMap<>();

  /**
   * The bridge for the installed plugin, if one is.
   *
   * @throws ToolError if no port is free
   */
  public synchronized Optional<Bridge> open(Map<String, String> environment) {
    return PluginFile.locate(environment)
        .flatMap(file -> file.installed().map(settings -> bridgeFor(file, settings)));
  }

  /**
   * Lists a project in the plugin's panel, if the plugin is installed, and says who is connected.
   */
  public Status offer(Path root, Map<String, String> environment) {
    open(environment).ifPresent(found -> found.board().offer(root));
    return status(environment);
  }

  /** Says who is connected, and offers nothing. */
  public Status status(Map<String, String> environment) {
    Optional<Bridge> bridge = open(environment);
    Optional<PluginFile> file = PluginFile.locate(environment);
    return new Status(
        file.orElse(null),
        file.flatMap(PluginFile::installed).orElse(null),
        bridge.map(Bridge::port).orElse(0),
        bridge.map(found -> found.board().sessions()).orElse(List.of()));
  }

  private Bridge bridgeFor(PluginFile file, PluginSettings settings) {
    Bridge known = started.get(file);
    if (known != null && !known.serves(settings)) {
      started.remove(file).close();
    }
    return started.computeIfAbsent(file, _ -> new Bridge(settings));
  }

  @Override
  public synchronized void close() {
    started.values().forEach(Bridge::close);
    started.clear();
  }
}
