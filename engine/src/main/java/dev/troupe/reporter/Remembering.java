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
        var failed =
            new HashSet<>(
                answersAll ? Set.<List<String>>of() : history.failed(suite, target.path()));
        if (block.isBroken()) {
          failed.add(List.of());
        } else if (isPart) {
          failed.remove(List.of());
        }
        for (TestResult test : block.testsOf(target)) {
          if (test.failed()) {
            failed.add(test.isStandIn() ? List.of() : test.test().names());
          } else if (test.passed() && !answersAll) {
            failed.remove(test.test().names());
          }
        }
        history.setFailed(suite, target.path(), failed);
      }
    }
  }
}
