package dev.troupe.model.result;

import dev.troupe.model.plan.CompiledLines;
import dev.troupe.project.files.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of every mutant.
 *
 * @param sources the files that have mutants, by path
 * @param judged in file and source order
 */
public record MutationResult(
    Path root,
    Map<String, Source> sources,
    CompiledLines compiled,
    List<Judged> judged,
    Duration duration) {
  /** As Stryker's reports spell them. */
  public enum Status {
    KILLED,
    TIMEOUT,
    SURVIVED,
    NO_COVERAGE,
    IGNORED,
    PENDING
  }

  /**
   * @param killer the test that failed, if one did
   */
  public record Judged(Mutant mutant, Status status, @Nullable TestResult killer) {
    public boolean isUndetected() {
      return status == Status.SURVIVED || status == Status.NO_COVERAGE;
    }
  }

  public long count(Status status) {
    return judged.stream().filter(each -> each.status == status).count();
  }

  private long detected() {
    return count(Status.KILLED) + count(Status.TIMEOUT);
  }

  /** The mutants that count toward the score. */
  private long scored() {
    return detected() + count(Status.SURVIVED) + count(Status.NO_COVERAGE);
  }

  /** The share that the tests detected. */
  public Coverage.Share score() {
    return new Coverage.Share((int) detected(), (int) scored());
  }
}
