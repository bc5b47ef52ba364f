package dev.troupe.frontend.watch;

import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestResult;
import dev.troupe.project.files.Paths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The specs that failed when they last ran, so that a green pass of others does not hide them. */
final class StandingFailures {
  private final Set<String> failing = new TreeSet<>(Paths.ORDER);

  /** Takes in a pass, and returns the failing specs that it did not run. */
  List<String> beyond(RunResult pass, Path root) {
    var ran = new HashSet<String>();
    pass.blocks()
        .forEach(block -> block.block().targets().forEach(target -> ran.add(target.path())));
    failing.removeIf(spec -> ran.contains(spec) || !Files.exists(root.resolve(spec)));
    List<String> others = List.copyOf(failing);
    pass.blocks()
        .forEach(
            block ->
                block.tests().stream()
                    .filter(TestResult::failed)
                    .forEach(test -> failing.add(test.test().spec())));
    return others;
  }
}
