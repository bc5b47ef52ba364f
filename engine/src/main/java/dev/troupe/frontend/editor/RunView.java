package dev.troupe.frontend.editor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.framework.lunit.Lunit;
import dev.troupe.framework.lunit.SlowTestsLeftOut;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Failure;
import dev.troupe.model.block.Target;
import dev.troupe.model.plan.Note;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.Counts;
import dev.troupe.model.result.Doubt;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Workspace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the news of one run on its sheet. Editors let a verdict get worse but never better, so one
 * that a retry or a snapshot may yet change waits for the end of its block.
 */
final class RunView implements RunListener {
  private final RunSheet sheet;
  private final Catalog catalog;
  private final CatalogUpdater updater;
  private final boolean retries;
  private final boolean queues;
  private final Map<Integer, Attempt> attempts = new HashMap<>();

  /** The tree of each planned spec, to tell whether it has since been listed again. */
  private final Map<String, SpecTree> planned = new HashMap<>();

  private final Set<String> lunitSpecs = new HashSet<>();

  private @Nullable Workspace files;

  private static final class Attempt {
    final Set<String> taken = new HashSet<>();
    final Map<String, TestResult.Verdict> shown = new HashMap<>();
    @Nullable TestCase justStarted;
  }

  /** {@code queues} is whether the plan is the first word on which tests will run. */
  RunView(
      RunSheet sheet, Catalog catalog, CatalogUpdater updater, RunRequest request, boolean queues) {
    this.sheet = sheet;
    this.catalog = catalog;
    this.updater = updater;
    this.queues = queues;
    Integer asked = request.policy().retries();
    retries =
        asked != null
            ? asked > 0
            : request.project().suites().stream().anyMatch(suite -> suite.retries() > 0);
  }

  @Override
  public void planned(Workspace workspace, Plan plan) {
    List<Block> blocks = plan.blocks();
    files = workspace;

    Set<String> specs =
        blocks.stream()
            .flatMap(block -> block.targets().stream())
            .map(Target::path)
            .collect(Collectors.toSet());
    updater.expect(specs);
    specs.forEach(spec -> planned.compute(spec, (_, _) -> catalog.treeOf(spec)));
    if (queues && !blocks.isEmpty()) {
      sheet.announce();
      sheet.queue(blocks.stream().flatMap(this::certainTestsOf).toList());
    }
  }

  @Override
  public void blockStarted(Block block) {
    attempts.put(block.id(), new Attempt());
  }

  @Override
  public void testStarted(Block block, TestCase test) {
    attemptOf(block).justStarted = test;
  }

  /** Most tests end before anyone could see them running, so only those that last are announced. */
  @Override
  public void stillRunning(List<Running> running) {
    for (Attempt attempt : attempts.values()) {
      TestCase test = attempt.justStarted;
      if (test != null) {
        sheet.running(test.spec(), catalog.idOf(test, false, attempt.taken));
      }
      attempt.justStarted = null;
    }
  }

  @Override
  public void testEnded(Block block, TestResult result) {
    Attempt attempt = attemptOf(block);
    attempt.justStarted = null;
    String id = claim(result, attempt.taken);
    if (result.snapshots().taken().isEmpty()
        && !result.isStandIn()
        && !(retries && result.failed())) {
      attempt.shown.put(id, result.verdict());
      settle(id, result);
    }
  }

  @Override
  public void blockFinished(BlockResult block) {
    Attempt attempt = requireNonNullElse(attempts.remove(block.block().id()), new Attempt());
    block.output().forEach(sheet::print);
    for (Doubt doubt : block.doubts()) {
      sheet.print(doubt.spec(), "Doubt: " + doubt.subject() + ": " + doubt.text() + "\n");
    }
    var taken = new HashSet<String>();
    for (TestResult result : block.tests()) {
      String id = claim(result, taken);
      if (!result.verdict().equals(attempt.shown.get(id))) {
        settle(id, result);
      }
      Failure earlier = result.flaked();
      if (earlier != null) {
        sheet.print(
            id,
            "Flaky: " + result.test().name() + " first failed with: " + earlier.message() + "\n");
      }
    }
    for (Target target : block.block().targets()) {
      if (block.isBroken()) {
        sheet.blame(target.path(), block.ending().detail());
      } else if (isLunit(block.block())) {
        lunitSpecs.add(target.path());
      } else if (block.ranWhole(target)
          && isAsPlanned(target.path())
          && disagreesOn(target.path())) {
        // Listing it again could give other names.
        catalog.learn(target.path(), block.testsOf(target));
        planned.remove(target.path());
      }
    }
  }

  @Override
  public void finished(RunResult result) {
    if (!result.errors().isEmpty()) {
      sheet.announce();
    }
    if (result.coverage() != null) {
      result.coverage().files().forEach(sheet::cover);
    }
    for (Note note : result.notes()) {
      sheet.note(
          note instanceof SlowTestsLeftOut(int count)
              ? "left out " + count + " slow test(s): run with a Full profile."
              : note.text());
    }
    Counts counts = result.counts();
    if (counts.total() > 0) {
      sheet.note(
          "%d passed, %d failed and %d skipped in %s."
              .formatted(
                  counts.passed(),
                  counts.failed(),
                  counts.skipped(),
                  Words.duration(result.duration().toNanos() / 1e6)));
    }
    sheet.end(
        result.exitCode(),
        Stream.concat(result.errors().stream(), result.shortfalls().stream()).toList());
    if (!result.interrupted() && result.errors().isEmpty()) {
      lunitSpecs.stream()
          .filter(this::disagreesOn)
          .forEach(spec -> catalog.forget(spec, sheet.unreportedIn(spec)));
    }
    planned.keySet().removeIf(this::isAsPlanned);
    updater.doubt(planned.keySet());
  }

  private void settle(String id, TestResult result) {
    catalog.judge(id, result, requireNonNull(files));
    sheet.settle(id, result);
  }

  @SuppressWarnings("ReferenceEquality") // Each listing makes a new tree.
  private boolean isAsPlanned(String spec) {
    return planned.get(spec) == catalog.treeOf(spec);
  }

  private boolean disagreesOn(String spec) {
    SpecTree tree = catalog.treeOf(spec);
    return tree != null
        && !sheet.hasFault(spec)
        && (tree.error() != null || !sheet.unreportedIn(spec).isEmpty());
  }

  /** A filter, a line or Lunit's rules may leave out any test. */
  private Stream<SpecTree.Entry> certainTestsOf(Block block) {
    return block.targets().stream()
        .filter(target -> !target.narrowed() && block.recipe().filter() == null && !isLunit(block))
        .map(target -> catalog.treeOf(target.path()))
        .filter(Objects::nonNull)
        .flatMap(tree -> tree.tests().stream());
  }

  private static boolean isLunit(Block block) {
    return block.recipe().framework().equals(Lunit.NAME);
  }

  private String claim(TestResult result, Set<String> taken) {
    String id = catalog.idOf(result.test(), result.isStandIn(), taken);
    taken.add(id);
    return id;
  }

  private Attempt attemptOf(Block block) {
    return attempts.computeIfAbsent(block.id(), _ -> new Attempt());
  }
}
