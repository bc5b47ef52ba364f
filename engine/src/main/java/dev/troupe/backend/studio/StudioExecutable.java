package dev.troupe.backend.studio;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.ToolError;
import dev.troupe.model.plan.StudioSetup;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Paths;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds Roblox Studio. */
final class StudioExecutable {
  private static final Path ON_MAC =
      Path.of("/Applications/RobloxStudio.app/Contents/MacOS/RobloxStudio");

  private StudioExecutable() {}

  /** The configured program, or else the newest install. */
  static Path find(Project project, StudioSetup.@Nullable Launch own) {
    String configured = project.engines().studioExecutable();
    String setting = "[studio] executable";
    if (own != null && (own.executable() != null || configured == null)) {
      configured = own.executable();
      setting = own.executableSetting();
    }
    if (configured == null) {
      Optional<Path> newest = installed(project.environment());
      if (newest.isEmpty()) {
        throw new ToolError(
            "cannot find Roblox Studio; install it, or name its program in " + setting);
      }
      return newest.get();
    }
    Path file = project.root().resolve(Paths.written(project.root(), "", configured));
    if (!Files.isRegularFile(file)) {
      throw new ToolError(setting + " names " + configured + ", which is not a file");
    }
    return file;
  }

  /** The newest Studio in one of its usual places. */
  static Optional<Path> installed(Map<String, String> environment) {
    String data = environment.get("LOCALAPPDATA");
    File[] versions = data == null ? null : new File(data, "Roblox/Versions").listFiles();
    return Stream.concat(
            Arrays.stream(requireNonNullElse(versions, new File[0]))
                .map(version -> new File(version, "RobloxStudioBeta.exe")),
            Stream.of(ON_MAC.toFile()))
        .filter(File::isFile)
        .max(Comparator.comparingLong(File::lastModified))
        .map(File::toPath);
  }
}
