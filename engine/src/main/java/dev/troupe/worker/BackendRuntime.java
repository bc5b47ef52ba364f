package dev.troupe.worker;

import dev.troupe.files.Workspace;
import dev.troupe.project.Suite;
import java.nio.file.Path;

/**
 * One backend, for the life of the engine. What should stay warm between runs, such as compiled
 * code or idle processes, lives here. Concurrent runs call it from several threads.
 */
public interface BackendRuntime extends AutoCloseable {
  /**
   * Hires workers for a run that has blocks for this backend. It may block, and may hire more later
   * from any thread. A {@link ToolError} ends those blocks as broken.
   */
  void staff(Crew crew);

  /**
   * Starts what a suite will probably need, while a new engine has nothing else to do.
   *
   * @param workers how many the user asked for, or 0
   */
  default void expect(Workspace workspace, Suite suite, int workers) {}

  /** Stops what it keeps warm for a project whose folder is about to be deleted. */
  default void vacate(Path root) {}

  /** Stops whatever it started. */
  @Override
  default void close() {}
}
