package dev.troupe.model.result;

import dev.troupe.model.block.Event;
import dev.troupe.model.block.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one test.
 *
 * @param output what it printed
 * @param flaked its failure in an earlier attempt, if it has passed since
 */
public record TestResult(
    TestCase test,
    Verdict verdict,
    double ms,
    String output,
    Snapshots snapshots,
    int attempt,
    @Nullable Failure flaked,
    Replay replay) {
  public TestResult(
      TestCase test,
      Verdict verdict,
      double ms,
      String output,
      Snapshots snapshots,
      int attempt,
      @Nullable Failure flaked) {
    this(test, verdict, ms, output, snapshots, attempt, flaked, Replay.NONE);
  }

  public sealed interface Verdict {}

  public record Passed() implements Verdict {}

  /**
   * A failure.
   *
   * @param origin the hook that failed, if one did
   * @param errored whether the test never reached a verdict of its own
   */
  public record Failed(Failure failure, @Nullable String origin, boolean errored)
      implements Verdict {}

  public record Skipped(@Nullable String reason, boolean byFocus) implements Verdict {}

  /** The run only collected tests. */
  public record Listed() implements Verdict {}

  /**
   * The snapshots that a test took.
   *
   * @param leftover the mismatches of a test that failed for another reason
   */
  public record Snapshots(List<Event.SnapshotTaken> taken, List<Failure.Mismatch> leftover) {
    public static final Snapshots NONE = new Snapshots(List.of(), List.of());
  }

  public boolean passed() {
    return verdict instanceof Passed;
  }

  public boolean failed() {
    return verdict instanceof Failed;
  }

  public boolean skipped() {
    return verdict instanceof Skipped;
  }

  public @Nullable Failure failure() {
    return verdict instanceof Failed failed ? failed.failure : null;
  }

  /** Whether this stands for a spec or an {@code afterAll} that failed, rather than for a test. */
  public boolean isStandIn() {
    return test.isFault() || (verdict instanceof Failed failed && "afterAll".equals(failed.origin));
  }

  public TestResult withMismatches(List<Failure.Mismatch> mismatches) {
    return passed()
        ? new TestResult(
            test,
            new Failed(Failure.snapshots(mismatches), null, false),
            ms,
            output,
            snapshots,
            attempt,
            null,
            replay)
        : new TestResult(
            test,
            verdict,
            ms,
            output,
            new Snapshots(snapshots.taken, mismatches),
            attempt,
            null,
            replay);
  }

  public TestResult flakyAfter(@Nullable Failure earlier) {
    return new TestResult(test, verdict, ms, output, snapshots, attempt, earlier, replay);
  }

  public TestResult withVerdict(Verdict other) {
    return new TestResult(test, other, ms, output, snapshots, attempt, flaked, replay);
  }

  public TestResult withReplay(Replay other) {
    return new TestResult(test, verdict, ms, output, snapshots, attempt, flaked, other);
  }

  public TestResult withOutput(String other) {
    return new TestResult(test, verdict, ms, other, snapshots, attempt, flaked, replay);
  }
}
