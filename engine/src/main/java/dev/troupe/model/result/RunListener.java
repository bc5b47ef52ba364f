package dev.troupe.model.result;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Event;
import dev.troupe.model.plan.Plan;
import dev.troupe.project.files.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * Hears one run, from one thread at a time, on which it may block.
 *
 * <p>{@link #finished} always comes, once and last. Unless the run ended before it had a plan,
 * {@link #planned} comes first, and {@link #blockFinished} comes once for each block in the order
 * that they end. What is said of single tests in between is provisional: a block may be run again.
 */
public interface RunListener {
  /** A test or other step that is under way. */
  record Running(Block block, String label, Duration elapsed) {}

  default void planned(Workspace workspace, Plan plan) {}

  default void blockStarted(Block block) {}

  default void testStarted(Block block, TestCase test) {}

  /** {@code source} names the test or step, and may be asked only during this call. */
  default void printed(Supplier<String> source, String text) {}

  default void testEnded(Block block, TestResult result) {}

  /**
   * The verdict on one attempt, under one seed or mutant.
   *
   * @param isSuperseded whether a later attempt will decide in its place
   */
  default void attemptEnded(BlockResult result, int attempt, boolean isSuperseded) {}

  default void blockFinished(BlockResult result) {}

  /** The hits of one file in a block's last attempt. They come before {@link #blockFinished}. */
  default void covered(Block block, Event.Covered lines) {}

  /** About ten times a second: how many blocks have ended, counting each seed. */
  default void progressed(int done, int total) {}

  /** A backend has something to say while the user waits, such as that it is starting Studio. */
  default void noted(String note) {}

  /** About ten times a second, with the longest first. */
  default void stillRunning(List<Running> running) {}

  default void finished(RunResult result) {}
}
