package dev.troupe.lunit;

import dev.troupe.files.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A run's Lunit project, once it has been compiled.
 *
 * @param storage {@code ${storageDir}}, which may not exist yet
 * @param compileTime zero if nothing had to be compiled
 */
public record LunitProject(
    LunitSettings settings, ProjectKind kind, Path storage, Duration compileTime) {

  /** The project of the run that {@code workspace} belongs to, if it has planned a Lunit suite. */
  public static @Nullable LunitProject of(Workspace workspace) {
    return LunitRun.of(workspace).project();
  }
}
