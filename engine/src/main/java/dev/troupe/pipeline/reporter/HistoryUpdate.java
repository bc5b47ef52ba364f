package dev.troupe.pipeline.reporter;

import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Target;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.request.Selection;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestResult;
import dev.troupe.project.history.History;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a run teaches the project's history. */
final class HistoryUpdate {
  private HistoryUpdate() {}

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
    forgetMoved(request, result, history);
  }

  /** The failures of a spec that has moved are kept until a whole run has judged its successor. */
  private static void forgetMoved(RunRequest request, RunResult result, History history) {
    Selection selection = request.selection();
    if (!selection.targets().isEmpty()
        || selection.shard() != null
        || selection.changes() != null
        || !result.blocks().stream()
            .allMatch(block -> block.block().targets().stream().allMatch(block::ranWhole))) {
      return;
    }
    var suiteThatRan = new HashMap<String, String>();
    for (BlockResult block : result.blocks()) {
      for (Target target : block.block().targets()) {
        suiteThatRan.put(target.path(), block.block().recipe().suite());
      }
    }
    for (History.SuiteSpec spec : history.failedSpecs()) {
      String suite = suiteThatRan.get(spec.path());
      boolean isSuperseded =
          suite != null
              ? !suite.equals(spec.suite()) && !request.project().hasSuite(spec.suite())
              : !Files.exists(request.project().root().resolve(spec.path()))
                  && (selection.suites().isEmpty() || selection.suites().contains(spec.suite()));
      if (isSuperseded) {
        history.setFailed(spec.suite(), spec.path(), Set.of());
      }
    }
  }
}
