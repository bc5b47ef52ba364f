package dev.troupe.farm.client;

import dev.troupe.farm.api.AttemptVerdict;
import dev.troupe.farm.api.RunSummary;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Seeding;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.project.files.Workspace;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hears a run's verdicts for its farm, which has none of its own. Thread-safe. */
public final class VerdictRelay implements RunListener {
  private final RunSummarizer summarizer;
  private volatile Consumer<AttemptVerdict> farm = _ -> {};
  private volatile @Nullable RunResult result;

  public VerdictRelay(RunRequest request, Workspace workspace) {
    summarizer = new RunSummarizer(request, workspace);
  }

  void sendTo(Consumer<AttemptVerdict> opened) {
    farm = opened;
  }

  /** Null until the run has finished. */
  @Nullable RunSummary summary() {
    RunResult known = result;
    return known == null ? null : summarizer.of(known);
  }

  @Override
  public void attemptEnded(BlockResult ended, int attempt, boolean isSuperseded) {
    if (!ended.isBroken() && !ended.ending().equals(Ending.CANCELLED)) {
      farm.accept(
          new AttemptVerdict(
              ended.block().id(),
              attempt,
              isSuperseded ? AttemptVerdict.Outcome.REPEATED : outcomeOf(ended)));
    }
  }

  @Override
  public void finished(RunResult finished) {
    result = finished;
  }

  static AttemptVerdict.Outcome outcomeOf(BlockResult ended) {
    Seeding seeding = ended.block().seeding();
    if (ended.block().mutation() != null) {
      return ended.hasFailure() || ended.ending().kind() == Ending.Kind.TIMED_OUT
          ? AttemptVerdict.Outcome.KILLED
          : AttemptVerdict.Outcome.SURVIVED;
    } else if (seeding != null && seeding.onlyFaults() != null) {
      // A try with fewer faults only shortens the story of a seed that has already failed.
      return AttemptVerdict.Outcome.REPEATED;
    }
    return ended.hasFailure() ? AttemptVerdict.Outcome.FAILED : AttemptVerdict.Outcome.PASSED;
  }
}
