package dev.troupe.plugin;

import dev.troupe.input.ToolError;

/**
 * What an installed plugin and the bridge agree on.
 *
 * @param version of the plugin's source
 * @param secret proves each side to the other, as hex digits
 * @param firstPort begins the range of {@link #PORTS} in which the plugin looks for a bridge
 * @param debug whether the plugin tells Studio's Output of each change to its connection
 */
public record PluginSettings(String version, String secret, int firstPort, boolean debug) {
  public static final int USUAL_PORT = 34900;
  public static final int PORTS = 10;

  /** Studio refuses to connect to anything lower. */
  private static final int LOWEST_PORT = 1024;

  private static final int HIGHEST_PORT = 65_536 - PORTS;

  public PluginSettings {
    if (firstPort < LOWEST_PORT || firstPort > HIGHEST_PORT) {
      throw new ToolError(
          "the port must be from %d to %d, and %d is not"
              .formatted(LOWEST_PORT, HIGHEST_PORT, firstPort));
    }
  }

  public int lastPort() {
    return firstPort + PORTS - 1;
  }

  public boolean isCurrent() {
    return version.equals(PluginModel.VERSION);
  }

  @Override
  public String toString() {
    return "version "
        + version
        + ", ports "
        + firstPort
        + " to "
        + lastPort()
        + (debug ? ", debug" : "");
  }
}
