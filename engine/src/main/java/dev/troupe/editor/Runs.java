package dev.troupe.editor;

import dev.troupe.block.Recipe;
import dev.troupe.engine.RunHandle;
import dev.troupe.engine.RunObserver;
import dev.troupe.input.ToolError;
import dev.troupe.request.RunRequest;
import dev.troupe.request.Selection;
import dev.troupe.result.RunListener;
import dev.troupe.result.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/** Starts and stops an editor's runs, and shows it those that others start in its project. */
final class Runs implements RunObserver {
  private final Desk desk;
  private final Catalog catalog;
  private final Path realRoot;
  private final Board own;
  private final Board others;
  private final Map<String, Continuous> continuous = new ConcurrentHashMap<>();

  // The engine offers this editor its own runs like any other. Their threads tell them apart.
  private final Thread sessionThread = Thread.currentThread();

  /** Must be made on the session's thread. */
  Runs(Desk desk, Catalog catalog, Lister lister) {
    this.desk = desk;
    this.catalog = catalog;
    realRoot = real(desk.directory());
    own = new Board(desk, catalog, lister);
    others = new Board(desk, catalog, lister);
  }

  void start(Request.Run asked) {
    if (own.has(asked.run()) || continuous.containsKey(asked.run())) {
      throw new ToolError("the run \"" + asked.run() + "\" is already under way");
    }
    var sheet = new RunSheet(desk.channel(), asked.run(), null);
    try {
      Profile profile = Profile.named(asked.profile());
      // If there is no inventory, taking one says why.
      Inventory inventory = catalog.inventory() != null ? catalog.inventory() : desk.inventory();
      var choice = new Choice(inventory, catalog, profile, asked);
      Selection selection = choice.selection();
      if (!asked.continuous()) {
        // The plan may have to wait for a compile.
        choice.skipped().forEach(sheet::skip);
        sheet.queue(choice.queued());
      }
      if (selection == null && (choice.skipped().isEmpty() || asked.continuous())) {
        throw new ToolError(
            "there are no such tests for this profile; refresh the tests, or choose another");
      } else if (selection == null) {
        sheet.note("these tests belong to another profile, or to a suite with default = false.");
        sheet.end(0, List.of());
      } else if (asked.continuous()) {
        var watch =
            new Continuous(
                desk, own, asked, choice.scope(), () -> desk.request(profile, selection, asked));
        continuous.put(asked.run(), watch);
        watch.start(sheet, () -> continuous.remove(asked.run()), () -> start(asked));
      } else {
        RunRequest request = desk.request(profile, selection, asked);
        request.project().warnings().forEach(sheet::note);
        own.follow(sheet, desk.engine().run(request, own.view(sheet, request, false)));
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
    Continuous watch = continuous.get(run);
    if (watch != null) {
      watch.cancel();
    } else {
      (own.has(run) ? own : others).cancel(run);
    }
  }

  /** Closing an editor must not stop a run in a terminal. */
  void cancelOwn() {
    continuous.values().forEach(Continuous::cancel);
    own.cancelAll();
  }

  @Override
  public List<RunListener> listenersFor(RunRequest request, CompletionStage<RunHandle> started) {
    if (continuous.values().stream().anyMatch(watch -> watch.claims(started))
        || Thread.currentThread().equals(sessionThread)
        || request.mode() == Recipe.Mode.COLLECT
        || !real(request.project().root()).equals(realRoot)) {
      return List.of();
    }
    RunSheet sheet = others.unnamedSheet(null);
    var _ = started.thenAcceptAsync(handle -> others.follow(sheet, handle), desk.thread());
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
