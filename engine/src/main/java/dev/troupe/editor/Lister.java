package dev.troupe.editor;

import static java.util.Objects.requireNonNull;

import dev.troupe.block.Backend;
import dev.troupe.block.Failure;
import dev.troupe.block.Recipe;
import dev.troupe.block.Target;
import dev.troupe.engine.RunHandle;
import dev.troupe.files.Paths;
import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import dev.troupe.lunit.LunitTests;
import dev.troupe.project.Suite;
import dev.troupe.request.Policy;
import dev.troupe.request.RunRequest;
import dev.troupe.result.BlockResult;
import dev.troupe.result.RunListener;
import dev.troupe.result.TestResult;
import dev.troupe.result.Words;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the catalog in step with the files. A Lunit spec is read from its source, saved or not. Any
 * other is loaded by a collect-only run, and never in a game engine: that takes a while, or money.
 */
final class Lister {
  private static final Duration SLOW = Duration.ofSeconds(3);

  private final Desk desk;
  private final Catalog catalog;
  private final Map<String, String> unsaved = new HashMap<>();
  private final Set<String> stale = new LinkedHashSet<>();
  private final Set<String> problems = new LinkedHashSet<>();
  private @Nullable Inventory inventory;
  private @Nullable Batch batch;

  /** One collect-only run. {@code owed} are the specs that it has yet to report. */
  private record Batch(Set<String> owed, RunHandle run) {}

  Lister(Desk desk, Catalog catalog) {
    this.desk = desk;
    this.catalog = catalog;
  }

  /** The last one that could be taken. */
  @Nullable Inventory inventory() {
    return inventory;
  }

  void refresh() {
    retake(true);
    proceed();
  }

  void changed(Set<String> paths) {
    Inventory before = inventory;
    if (before == null || paths.stream().anyMatch(before::isSettings)) {
      refresh();
      return;
    }
    boolean retakes = paths.stream().anyMatch(before::dependsOn);
    if (retakes) {
      retake(false);
    }
    Inventory now = requireNonNull(inventory);
    paths.stream().filter(now.specs()::containsKey).forEach(stale::add);
    if (paths.stream().anyMatch(Paths::isLuau)) {
      // A spec on a runtime may write files as it loads, which would set this off again.
      now.specs()
          .forEach(
              (path, spec) -> {
                if (isBroken(path)
                    && spec.suites().stream().noneMatch(suite -> suite.backend().isRuntime())) {
                  stale.add(path);
                }
              });
    }
    if (retakes || !stale.isEmpty()) {
      proceed();
    }
  }

  void edited(String path, @Nullable String text) {
    Inventory.Spec spec = inventory == null ? null : inventory.specs().get(path);
    if (text == null) {
      unsaved.remove(path);
    } else if (spec != null) {
      unsaved.put(path, text);
    }
    if (inventory != null && spec != null && spec.isLunit()) {
      preview(inventory, path);
    }
  }

  /** Makes a place in the tree for specs that a run has come to first. */
  void expect(Set<String> specs) {
    if (inventory == null || !inventory.specs().keySet().containsAll(specs)) {
      retake(false);
      proceed();
    }
    specs.stream().filter(path -> catalog.treeOf(path) == null).forEach(path -> keep(path, null));
  }

  /** Sets the tests of a spec, from a run that loaded all of it. */
  void learn(String path, List<TestResult> results) {
    if (inventory != null && inventory.specs().containsKey(path)) {
      catalog.put(inventory, path, results.stream().map(TestResult::test).toList());
    }
  }

  void forget(String path, Set<String> ids) {
    if (inventory != null && inventory.specs().containsKey(path)) {
      catalog.forget(inventory, path, ids);
    }
  }

  /** Lists specs again because a run may have added tests that they no longer have. */
  void doubt(Set<String> specs) {
    if (stale.addAll(specs)) {
      proceed();
    }
  }

  void cancel() {
    if (batch != null) {
      batch.run.cancel();
      stale.addAll(batch.owed);
      batch = null;
    }
  }

  private boolean isBroken(String path) {
    SpecTree tree = catalog.treeOf(path);
    return tree != null && tree.error() != null;
  }

  private void retake(boolean relistsAll) {
    problems.clear();
    try {
      Inventory now = desk.inventory();
      inventory = now;
      catalog.retain(now.specs().keySet());
      for (String path : now.specs().keySet()) {
        if (relistsAll || catalog.treeOf(path) == null) {
          stale.add(path);
        }
      }
    } catch (ToolError e) {
      problems.add(Words.sentence(String.valueOf(e.getMessage())));
    }
  }

  private void proceed() {
    Inventory now = inventory;
    // A spec that never finishes loading must not hold up its own correction, or its removal.
    if (batch != null
        && !(Collections.disjoint(batch.owed, stale)
            && requireNonNull(now).specs().keySet().containsAll(batch.owed))) {
      cancel();
    }
    if (batch != null) {
      return;
    }
    if (now == null || !(collect(now, false) || collect(now, true))) {
      desk.send(new Message.Listed(now == null ? List.of() : now.offers(), List.copyOf(problems)));
    }
  }

  /** Starts on the stale specs that only engines run, or on the others, if there are any. */
  private boolean collect(Inventory now, boolean ofEngines) {
    var owed = new LinkedHashSet<String>();
    var suites = new LinkedHashSet<String>();
    for (String path : List.copyOf(stale)) {
      Inventory.Spec spec = now.specs().get(path);
      if (spec != null && spec.isLunit()) {
        preview(now, path);
      } else if (spec != null) {
        Optional<Suite> suite =
            spec.suites().stream()
                .filter(held -> held.backend().isEngine() == ofEngines)
                .findFirst();
        if (suite.isEmpty()) {
          continue;
        }
        owed.add(path);
        suites.add(suite.get().name());
      }
      stale.remove(path);
    }
    if (!owed.isEmpty()) {
      start(now, suites, owed, ofEngines);
    }
    return !owed.isEmpty();
  }

  private void start(Inventory now, Set<String> suites, Set<String> owed, boolean ofEngines) {
    List<Target> targets = owed.stream().map(Target::whole).toList();
    var selection = Desk.selection(List.copyOf(suites), targets, ofEngines ? Backend.NATIVE : null);
    var request = new RunRequest(now.project(), selection, Policy.of(Recipe.Mode.COLLECT));
    var listener =
        new RunListener() {
          @Override
          public void blockFinished(BlockResult block) {
            if (batch != null && batch.owed == owed) {
              block.block().targets().stream()
                  .filter(target -> owed.remove(target.path()))
                  .forEach(target -> record(block, target, ofEngines));
            }
          }

          @Override
          public void stillRunning(List<Running> running) {
            running.stream()
                .filter(
                    step ->
                        batch != null && batch.owed == owed && step.elapsed().compareTo(SLOW) > 0)
                .flatMap(step -> step.block().targets().stream().map(Target::path))
                .filter(owed::contains)
                .forEach(path -> keep(path, "This spec is still loading."));
          }
        };
    desk.send(new Message.Listing(now.offers(), List.copyOf(problems)));
    var started =
        new Batch(owed, desk.engine().run(request, List.of(new Relay(desk.thread(), listener))));
    batch = started;
    var _ =
        started
            .run
            .result()
            .whenCompleteAsync(
                (result, fault) -> {
                  if (batch != null && batch.run == started.run) {
                    batch = null;
                    String why =
                        result == null ? fault.toString() : String.join("\n", result.errors());
                    owed.forEach(path -> keep(path, ofEngines ? null : Words.sentence(why)));
                    proceed();
                  }
                },
                desk.thread());
  }

  /** A spec for an engine may well fail to load outside it, which is no fault of its own. */
  private void record(BlockResult block, Target target, boolean ofEngines) {
    List<TestResult> results = block.testsOf(target);
    Optional<String> error =
        results.stream()
            .map(TestResult::failure)
            .filter(Objects::nonNull)
            .map(Failure::message)
            .findFirst()
            .or(() -> Optional.of(block.ending().detail()).filter(_ -> block.isBroken()));
    if (error.isPresent()) {
      keep(target.path(), ofEngines ? null : error.get());
    } else {
      learn(target.path(), results);
    }
  }

  private void keep(String path, @Nullable String error) {
    if (inventory != null && inventory.specs().containsKey(path)) {
      catalog.keep(inventory, path, error);
    }
  }

  private void preview(Inventory now, String path) {
    try {
      String text = unsaved.get(path);
      text =
          text != null
              ? text
              : new Workspace(now.project().root(), Map.of(), false).read(path).text();
      catalog.preview(now, path, LunitTests.preview(path, text));
    } catch (ToolError e) {
      keep(path, e.getMessage());
    }
  }
}
