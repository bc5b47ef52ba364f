package dev.troupe.pipeline.planner;

import dev.troupe.model.plan.Note;
import dev.troupe.model.result.Words;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.history.History;
import java.util.List;
import java.util.function.Consumer;

/** What {@code --failed} selects. Where the history cannot say what failed, everything runs. */
final class LastFailures {
  private LastFailures() {}

  static List<BlockDraft> among(
      List<BlockDraft> drafts,
      Project project,
      Workspace workspace,
      History history,
      Consumer<Note> notes) {
    List<String> suites = drafts.stream().map(draft -> draft.suite().name()).distinct().toList();
    List<History.SuiteSpec> failed = history.failedSpecs();
    // A spec that was renamed may also have moved to another suite.
    List<String> lost =
        failed.stream()
            .filter(
                spec ->
                    !workspace.isFile(spec.path())
                        || (!project.hasSuite(spec.suite()) && holds(drafts, spec.path())))
            .map(History.SuiteSpec::path)
            .sorted()
            .toList();
    if (!lost.isEmpty()) {
      notes.accept(
          Note.of(Words.some(lost) + " failed, and has since moved or gone, so every test runs"));
      return drafts;
    }
    List<BlockDraft> chosen = Narrowing.toFailures(drafts, history);
    if (chosen.isEmpty() && suites.stream().noneMatch(history::hasRun)) {
      notes.accept(Note.of("no earlier run of this project is on record, so every test runs"));
      return drafts;
    } else if (chosen.isEmpty()) {
      List<BlockDraft> unrun =
          drafts.stream().filter(draft -> hasNeverRun(draft, history)).toList();
      notes.accept(
          Note.of(
              unrun.isEmpty()
                  ? "no test failed when it last ran"
                  : "no failure is on record, so the specs that have never run do"));
      return unrun;
    }
    return chosen;
  }

  /** A built suite is cut into other blocks later, so its drafts have no timings of their own. */
  private static boolean hasNeverRun(BlockDraft draft, History history) {
    String suite = draft.suite().name();
    return draft.targets().stream().allMatch(target -> Paths.isLuau(target.path()))
        ? history.micros(suite, draft.label()) == 0
        : !history.hasRun(suite);
  }

  private static boolean holds(List<BlockDraft> drafts, String spec) {
    return drafts.stream()
        .flatMap(draft -> draft.targets().stream())
        .anyMatch(target -> target.path().equals(spec));
  }
}
