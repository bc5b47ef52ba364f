package dev.troupe.project.config;

import static java.util.Objects.requireNonNull;

import dev.troupe.input.ToolError;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The Roblox place of a suite. {@code file} and {@code rojo} are project paths. */
public record Place(
    @Nullable String universeId,
    @Nullable String placeId,
    @Nullable String file,
    @Nullable String rojo) {
  /** The place file, which must be set. Throws a {@link ToolError} if it is not there. */
  public Path existingFile(Path root) {
    Path path = root.resolve(requireNonNull(file)).normalize();
    if (!Files.isRegularFile(path)) {
      throw new ToolError(
          "[place] file names " + file + ", which is not a file; build it with `rojo build`");
    }
    return path;
  }

  /** Takes from {@code fallback} each key that this place lacks. */
  Place over(Place fallback) {
    return new Place(
        universeId == null ? fallback.universeId : universeId,
        placeId == null ? fallback.placeId : placeId,
        file == null ? fallback.file : file,
        rojo == null ? fallback.rojo : rojo);
  }
}
