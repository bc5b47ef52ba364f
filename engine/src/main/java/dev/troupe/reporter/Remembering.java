package dev.troupe.reporter;

import dev.troupe.block.Ending;
import dev.troupe.block.Target;
import dev.troupe.history.History;
import dev.troupe.request.RunRequest;
import dev.troupe.result.BlockResult;
import dev.troupe.result.RunResult;
import dev.troupe.result.TestResult;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a run teaches the project's history. */
final class Remembering {
  private Remembering() {}

  static void record(RunRequest request, RunResult result, History history) {
    for (BlockResult block : result.blocks()) {
      String suite = block.block().recipe().suite();
      boolean isPart = block.block().targets().getFirst().options().containsKey(Target.PART);
      if (block.ending().kind() == Ending.Kind.TIMED_OUT
          || (isPart && block.ending().kind() == Ending.Kind.FINISHED)
          || block.ranWhole(block.block().targets().getLast())) {
        history.took(suite, block.block().label(), block.micros());
      }
      for (Target target : block.block().targets()) {
        boolean answersAll =
            block.ranWhole(target)
                || (request.selection().failedOnly()
                    && !isPart
                    && request.selection().targets().isEmpty()
                    && block.ranWhole(Target.whole(target.path())));
        Set<List<String>> before = history.failed(suite, target.path());
        var failed = new HashSet<>(answersAll ? Set.<List<String>>of() : before);
        if (block.isBroken()) {
          failed.add(List.of());
        } else if (isPart) {
          failed.remove(List.of());
        }
        // Passes go first, since a test that failed may have the same name as one that passed.
        List<TestResult> tests = block.testsOf(target);
        if (!failed.isEmpty()) {
          tests.stream()
              .filter(TestResult::passed)
              .forEach(test -> failed.remove(test.test().names()));
        }
        for (TestResult test : tests) {
          if (test.failed()) {
            failed.add(test.isStandIn() ? List.of() : test.test().names());
          } else if (test.verdict() instanceof TestResult.Skipped skipped
              && skipped.byFocus()
              && before.contains(test.test().names())) {
            failed.add(test.test().names());
          }
        }
        history.setFailed(suite, target.path(), failed);
      }
    }
  }
}
