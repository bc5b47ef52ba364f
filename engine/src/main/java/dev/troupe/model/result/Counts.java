package dev.troupe.model.result;

import java.util.Collection;
import java.util.List;

/** How many tests reached each verdict. Flaky tests are among the passed. */
public record Counts(int passed, int failed, int skipped, int flaky) {
  public static final Counts NONE = new Counts(0, 0, 0, 0);

  public static Counts of(Collection<BlockResult> blocks) {
    Counts sum = NONE;
    for (BlockResult block : blocks) {
      sum = sum.plus(block.tests());
    }
    return sum;
  }

  public Counts plus(List<TestResult> tests) {
    int[] more = new int[4];
    for (TestResult test : tests) {
      more[0] += test.passed() ? 1 : 0;
      more[1] += test.failed() ? 1 : 0;
      more[2] += test.skipped() ? 1 : 0;
      more[3] += test.flaked() != null ? 1 : 0;
    }
    return plus(new Counts(more[0], more[1], more[2], more[3]));
  }

  public Counts plus(Counts other) {
    return new Counts(
        passed + other.passed, failed + other.failed, skipped + other.skipped, flaky + other.flaky);
  }

  public int total() {
    return passed + failed + skipped;
  }
}
