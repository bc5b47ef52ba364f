package dev.troupe.plugin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.AtomicMove;
import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The plugin in Studio's Plugins folder. That file is the only place where the secret is kept. */
public record PluginFile(Path path) {
  public static final String FOLDER_VARIABLE = "TROUPE_STUDIO_PLUGINS";
  private static final String NAME = "Troupe.rbxmx";

  /** Where the plugin goes. Empty where Studio does not run, unless a variable names a folder. */
  public static Optional<PluginFile> locate(Map<String, String> environment) {
    return locate(environment, System.getProperty("os.name"));
  }

  static Optional<PluginFile> locate(Map<String, String> environment, String system) {
    String named = environment.getOrDefault(FOLDER_VARIABLE, "");
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    Path folder = null;
    if (!named.isEmpty()) {
      folder = Path.of(named);
    } else if (system.startsWith("Windows")) {
      folder =
          Path.of(
              environment.getOrDefault("LOCALAPPDATA", home + "/AppData/Local"),
              "Roblox",
              "Plugins");
    } else if (system.startsWith("Mac")) {
      folder = Path.of(home, "Documents", "Roblox", "Plugins");
    }
    if (folder != null && !folder.isAbsolute()) {
      throw new ToolError(FOLDER_VARIABLE + " must be an absolute path, and " + folder + " is not");
    }
    return Optional.ofNullable(folder).map(found -> new PluginFile(found.resolve(NAME)));
  }

  /** Like {@link #locate}, for a command that cannot do without the folder. */
  public static PluginFile require(Map<String, String> environment) {
    return locate(environment)
        .orElseThrow(
            () ->
                new ToolError(
                    "Studio has no usual Plugins folder on this system; name one in "
                        + FOLDER_VARIABLE));
  }

  /** The settings of the installed plugin, if there is one. */
  public Optional<PluginSettings> installed() {
    return Files.isRegularFile(path) ? PluginModel.read(TextFile.read(path)) : Optional.empty();
  }

  /**
   * Installs or updates the plugin. An update keeps the secret and, unless one is given, the port.
   */
  public PluginSettings install(@Nullable Integer firstPort, boolean debug) {
    Optional<PluginSettings> old = installed();
    var settings =
        new PluginSettings(
            PluginModel.VERSION,
            old.map(PluginSettings::secret).orElseGet(PluginFile::newSecret),
            requireNonNullElse(
                firstPort, old.map(PluginSettings::firstPort).orElse(PluginSettings.USUAL_PORT)),
            debug);
    try {
      // A temporary file is readable by its owner alone, and stays so when it is moved.
      Path draft =
          Files.createTempFile(
              Files.createDirectories(requireNonNull(path.getParent())), ".troupe", ".tmp");
      Files.writeString(draft, PluginModel.write(settings));
      AtomicMove.replace(draft, path);
    } catch (IOException e) {
      throw ToolError.cannot("write " + path, e);
    }
    return settings;
  }

  private static String newSecret() {
    var bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
