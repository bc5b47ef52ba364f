package dev.troupe.framework.lunit.report;

import dev.troupe.framework.lunit.LunitTests;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Failure;
import dev.troupe.model.block.Target;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.TestResult;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives a verdict to the tests that a block never announced, as far as their source shows them. */
final class UnreachedTests {
  private UnreachedTests() {}

  /**
   * A block's results. Its unreached tests are skipped if it was cancelled, and otherwise errored.
   */
  static List<TestResult> fill(Workspace workspace, BlockResult block) {
    if (block.ending().kind() == Ending.Kind.FINISHED) {
      return block.tests();
    }
    String reason = block.ending().detail();
    TestResult.Verdict verdict =
        block.ending().kind() == Ending.Kind.CANCELLED
            ? new TestResult.Skipped(reason, false)
            : new TestResult.Failed(
                Failure.error("this did not run, because its block was stopped: " + reason),
                null,
                true);
    var results = new ArrayList<TestResult>();
    for (Target target : block.block().targets()) {
      List<TestResult> reported = block.testsOf(target);
      Set<List<String>> known =
          reported.stream()
              .map(result -> LunitTests.methodOf(result.test()))
              .collect(Collectors.toSet());
      List<TestResult> unreached =
          LunitTests.expected(workspace, block.block().recipe(), target).stream()
              .filter(test -> !known.contains(LunitTests.methodOf(test)))
              .map(test -> new TestResult(test, verdict, 0, "", TestResult.Snapshots.NONE, 1, null))
              .toList();
      boolean standsIn = !unreached.isEmpty() && verdict instanceof TestResult.Failed;
      reported.stream()
          .filter(result -> !(standsIn && result.test().isFault()))
          .forEach(results::add);
      results.addAll(unreached);
    }
    return results;
  }
}
