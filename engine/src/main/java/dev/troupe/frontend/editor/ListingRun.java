package dev.troupe.frontend.editor;

import dev.troupe.frontend.runner.RunHandle;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Failure;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import dev.troupe.model.request.Policy;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** One collect-only run, which puts the tests of some specs in the catalog. */
final class ListingRun implements RunListener {
  private static final Duration SLOW = Duration.ofSeconds(3);

  private final Catalog catalog;
  private final Set<String> owed;
  private final boolean ofEngines;
  private final Runnable onSpec;
  private final RunHandle run;
  private boolean isCancelled;

  /**
   * Starts the run.
   *
   * @param ofEngines whether only game engines run these specs. Such a spec may well fail to load
   *     outside one, which is no fault of its own.
   * @param onSpec is run after each spec has been reported
   * @param then is run at the end, unless the listing is cancelled
   */
  ListingRun(
      SessionContext context,
      Catalog catalog,
      SpecInventory inventory,
      Set<String> suites,
      Set<String> specs,
      boolean ofEngines,
      Runnable onSpec,
      Runnable then) {
    this.catalog = catalog;
    this.ofEngines = ofEngines;
    this.onSpec = onSpec;
    owed = specs;
    List<Target> targets = specs.stream().map(Target::whole).toList();
    var selection =
        SessionContext.selection(List.copyOf(suites), targets, ofEngines ? Backend.NATIVE : null);
    var request = new RunRequest(inventory.project(), selection, Policy.of(Recipe.Mode.COLLECT));
    run = context.runner().run(request, List.of(new SessionRelay(context.thread(), this)));
    var _ =
        run.result()
            .whenCompleteAsync(
                (result, fault) -> {
                  if (!isCancelled) {
                    String why =
                        result == null ? fault.toString() : String.join("\n", result.errors());
                    owed.forEach(path -> fail(path, Words.sentence(why)));
                    then.run();
                  }
                },
                context.thread());
  }

  /** The specs that it has yet to report. */
  Set<String> owed() {
    return owed;
  }

  void cancel() {
    isCancelled = true;
    run.cancel();
  }

  @Override
  public void blockFinished(BlockResult block) {
    for (Target target : block.block().targets()) {
      if (!isCancelled && owed.remove(target.path())) {
        record(block, target);
        onSpec.run();
      }
    }
  }

  @Override
  public void stillRunning(List<Running> running) {
    running.stream()
        .filter(step -> !isCancelled && step.elapsed().compareTo(SLOW) > 0)
        .flatMap(step -> step.block().targets().stream().map(Target::path))
        .filter(owed::contains)
        .forEach(path -> catalog.keep(path, "This spec is still loading."));
  }

  private void record(BlockResult block, Target target) {
    List<TestResult> results = block.testsOf(target);
    results.stream()
        .map(TestResult::failure)
        .filter(Objects::nonNull)
        .map(Failure::message)
        .findFirst()
        .or(() -> Optional.of(block.ending().detail()).filter(_ -> block.isBroken()))
        .ifPresentOrElse(
            error -> fail(target.path(), error),
            () -> catalog.list(target.path(), results, run.workspace()));
  }

  private void fail(String path, String error) {
    catalog.keep(path, ofEngines ? null : error);
  }
}
