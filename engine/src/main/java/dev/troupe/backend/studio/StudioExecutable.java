package dev.troupe.backend.studio;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.framework.lunit.LunitSettings;
import dev.troupe.input.ToolError;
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
  static Path find(Project project, @Nullable LunitSettings lunit) {
    String forLunit = lunit == null ? null : lunit.studio().executablePath();
    String configured = forLunit != null ? forLunit : project.engines().studioExecutable();
    String setting =
        forLunit != null || (lunit != null && configured == null)
            ? "lunit.studio.executablePath"
            : "[studio] executable";
    if (configured == null) {
      return installed(project.environment())
          .orElseThrow(
              () ->
                  new ToolError(
                      "cannot find Roblox Studio; install it, or name its program in " + setting));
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
