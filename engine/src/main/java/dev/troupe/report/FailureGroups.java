package dev.troupe.report;

import dev.troupe.model.block.Failure;
import dev.troupe.model.result.TestResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;

/** Puts together the failures that have one cause. */
final class FailureGroups {
  private FailureGroups() {}

  /** In the order of each group's first failure. */
  static Collection<List<TestResult>> of(List<TestResult> failures) {
    var groups = new LinkedHashMap<Object, List<TestResult>>();
    for (TestResult result : failures) {
      groups.computeIfAbsent(causeOf(result), _ -> new ArrayList<>()).add(result);
    }
    return groups.values();
  }

  /**
   * Tests share a cause if they fail in the same way at the same place. Specs that cannot load need
   * only say the same, since each has its own line that requires the missing module.
   */
  private static Object causeOf(TestResult result) {
    Failure failure = result.failure();
    if (failure == null || !result.snapshots().leftover().isEmpty()) {
      return new Object();
    } else if (result.test().isFault()) {
      return failure.message().replaceAll(Pattern.quote(result.test().spec()) + "(:\\d+)?", "");
    }
    return Arrays.asList(
        Location.of(result),
        failure.message(),
        failure.expected(),
        failure.received(),
        failure.difference(),
        failure.mismatches());
  }
}
