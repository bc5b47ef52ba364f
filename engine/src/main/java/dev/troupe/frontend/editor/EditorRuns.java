package dev.troupe.frontend.editor;

import dev.troupe.frontend.runner.RunHandle;
import dev.troupe.frontend.runner.RunObserver;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.request.Selection;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Starts and stops an editor's runs, and shows it those that others start in its project. */
final class EditorRuns implements RunObserver {
  private final SessionContext context;
  private final Catalog catalog;
  private final CatalogUpdater updater;
  private final Path realRoot;
  private final ActiveRuns own;
  private final ActiveRuns others;
  private final Map<String, ContinuousRun> continuous = new ConcurrentHashMap<>();

  /** The runs that wait for a listing, by name. */
  private final Map<String, Pending> pending = new LinkedHashMap<>();

  /** {@code specs} are those of which single tests or groups were picked. */
  private record Pending(Set<String> specs, Runnable then) {}

  EditorRuns(SessionContext context, Catalog catalog, CatalogUpdater updater, FreshVerdicts fresh) {
    this.context = context;
    this.catalog = catalog;
    this.updater = updater;
    realRoot = real(context.directory());
    own = new ActiveRuns(context, catalog, updater, fresh);
    others = new ActiveRuns(context, catalog, updater, fresh);
  }

  /** A run selects tests by name, so it first waits to see whether a save has renamed them. */
  void start(Request.Run asked) {
    if (own.has(asked.run())
        || continuous.containsKey(asked.run())
        || pending.containsKey(asked.run())) {
      throw new ToolError("the run \"" + asked.run() + "\" is already under way");
    }
    // An editor shows a continuous run on the items that were picked, so it ends with them.
    whenListed(asked.run(), asked, () -> begin(asked.continuous() ? asked : renamed(asked)));
  }

  private Request.Run renamed(Request.Run asked) {
    return asked.including(
        asked.include().stream().map(catalog::successorOf).collect(Collectors.toSet()));
  }

  private void whenListed(String name, Request.Run asked, Runnable then) {
    SpecInventory inventory = catalog.inventory();
    Set<String> specs =
        inventory == null
            ? Set.of()
            : inventory.specs().keySet().stream()
                .filter(spec -> RunChoice.reachesInto(asked.include(), spec))
                .collect(Collectors.toSet());
    updater.hurry(specs);
    pending.put(name, new Pending(specs, then));
    startListed();
  }

  /** Completes once a continuous run has been compared with its specs as they are saved. */
  private CompletableFuture<?> recheck(Request.Run asked) {
    var checked = new CompletableFuture<Boolean>();
    Runnable check =
        () -> {
          followSpecs();
          checked.complete(true);
        };
    context.thread().execute(() -> whenListed(asked.run() + "/pass", asked, check));
    return checked;
  }

  /** Takes in that more specs have been listed. */
  void followListing() {
    startListed();
    continuous.values().stream()
        .filter(ContinuousRun::picksTests)
        .forEach(watch -> watch.checkScope(catalog));
  }

  private void startListed() {
    for (Pending run : List.copyOf(pending.values())) {
      if (run.specs.stream().allMatch(updater::isCurrent) && pending.values().remove(run)) {
        run.then.run();
      }
    }
  }

  private void begin(Request.Run asked) {
    RunSheet sheet = own.sheet(asked.run());
    try {
      Profile profile = Profile.named(asked.profile());
      // If there is no inventory, taking one says why.
      SpecInventory inventory =
          catalog.inventory() != null ? catalog.inventory() : context.inventory();
      var choice = new RunChoice(inventory, catalog, profile, asked);
      Selection selection = choice.selection();
      if (selection != null && asked.debug()) {
        context.send(new Message.Launch(asked.run(), DebugArguments.of(selection)));
        sheet.end(0, List.of());
        return;
      } else if (!asked.continuous()) {
        // The plan may have to wait for a compile.
        choice.skipped().forEach(sheet::skip);
        sheet.queue(choice.queued());
      }
      if (selection == null
          && asked.continuous()
          && !asked.include().isEmpty()
          && choice.skipped().isEmpty()) {
        sheet.note("the tests that were being watched are gone.");
        sheet.end(0, List.of());
      } else if (selection == null && (choice.skipped().isEmpty() || asked.continuous())) {
        throw new ToolError(
            "there are no such tests for this profile; refresh the tests, or choose another");
      } else if (selection == null) {
        sheet.note("these tests belong to another profile, or to a suite with default = false.");
        sheet.end(0, List.of());
      } else if (asked.continuous()) {
        var watch =
            new ContinuousRun(
                context,
                own,
                asked,
                selection,
                () -> context.request(profile, selection, asked),
                () -> recheck(asked));
        continuous.put(asked.run(), watch);
        watch.start(sheet, () -> continuous.remove(asked.run()), () -> start(asked));
      } else {
        RunRequest request = context.request(profile, selection, asked);
        request.project().warnings().forEach(sheet::note);
        own.follow(sheet, context.runner().run(request, own.view(sheet, request, false)));
      }
    } catch (ToolError e) {
      sheet.end(RunResult.TOOL_ERROR, List.of(String.valueOf(e.getMessage())));
    }
  }

  /** Starts a continuous run afresh if files have come into what was picked, or left it. */
  void followSpecs() {
    continuous.values().forEach(watch -> watch.checkScope(catalog));
  }

  void cancel(String run) {
    ContinuousRun watch = continuous.get(run);
    if (pending.remove(run) != null) {
      own.sheet(run).giveWay();
    } else if (watch != null) {
      watch.cancel();
    } else {
      (own.has(run) ? own : others).cancel(run);
    }
  }

  /** Closing an editor must not stop a run in a terminal. */
  void cancelOwn() {
    continuous.values().forEach(ContinuousRun::cancel);
    own.cancelAll();
  }

  @Override
  public List<RunListener> listenersFor(RunRequest request, CompletionStage<RunHandle> started) {
    if (request.origin().session() == context.id()) {
      Optional.ofNullable(request.origin().watch())
          .map(continuous::get)
          .ifPresent(watch -> watch.passStarted(started));
      return List.of();
    } else if (request.mode() == Recipe.Mode.COLLECT
        || !real(request.project().root()).equals(realRoot)) {
      return List.of();
    }
    RunSheet sheet = others.unnamedSheet(null, request);
    var _ = started.thenAcceptAsync(handle -> others.follow(sheet, handle), context.thread());
    return others.view(sheet, request, true);
  }

  private static Path real(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException _) {
      return folder;
    }
  }
}
