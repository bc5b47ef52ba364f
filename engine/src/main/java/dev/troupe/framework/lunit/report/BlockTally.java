package dev.troupe.framework.lunit.report;

import dev.troupe.framework.lunit.LunitTargets;
import dev.troupe.model.block.Ending;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.TestResult;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** How a run's blocks went, and on how many workers. */
record BlockTally(List<BlockResult> blocks, int workers, Duration wall) {
  static final int LONG_SECONDS = 10;

  enum Outcome {
    PASS("passed"),
    FAIL("failed"),
    ERROR("errored"),
    CANCELLED("cancelled");

    final String word;

    Outcome(String word) {
      this.word = word;
    }

    static Outcome of(BlockResult block) {
      if (block.ending().kind() == Ending.Kind.CANCELLED) {
        return CANCELLED;
      }
      boolean isErrored =
          block.isBroken()
              || block.tests().stream()
                  .anyMatch(
                      test ->
                          test.verdict() instanceof TestResult.Failed failed && failed.errored());
      return isErrored ? ERROR : block.hasFailure() ? FAIL : PASS;
    }
  }

  long count(Outcome outcome) {
    return blocks.stream().filter(block -> Outcome.of(block) == outcome).count();
  }

  BlockResult longest() {
    return Collections.max(blocks, Comparator.comparingLong(BlockResult::micros));
  }

  List<BlockResult> overLong() {
    return blocks.stream().filter(block -> secondsOf(block) > LONG_SECONDS).toList();
  }

  static double secondsOf(BlockResult block) {
    return block.micros() / 1e6;
  }

  static String labelOf(BlockResult block) {
    return "#" + block.block().id() + " " + LunitTargets.labelOf(block.block());
  }
}
