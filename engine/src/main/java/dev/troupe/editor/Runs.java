package dev.troupe.editor;

import static java.util.Objects.requireNonNull;

import dev.troupe.block.Recipe;
import dev.troupe.engine.RunHandle;
import dev.troupe.engine.RunObserver;
import dev.troupe.input.ToolError;
import dev.troupe.lunit.report.BlockLog;
import dev.troupe.report.Console;
import dev.troupe.request.RunRequest;
import dev.troupe.request.Selection;
import dev.troupe.result.RunListener;
import dev.troupe.result.RunResult;
import dev.troupe.watch.WatchLoop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts and stops an editor's runs, and shows it those that others start in its project. */
final class Runs implements RunObserver {
  private final Desk desk;
  private final Catalog catalog;
  private final Lister lister;
  private final Path realRoot;
  private final Map<String, Runnable> own = new HashMap<>();
  private final Map<String, Runnable> others = new HashMap<>();
  private final Map<String, Continuous> continuous = new HashMap<>();
  private final AtomicInteger lastPass = new AtomicInteger();
  private final AtomicInteger lastOther = new AtomicInteger();

  // The engine offers this editor its own runs like any other. Their threads tell them apart.
  private final Thread sessionThread = Thread.currentThread();
  private final Map<Thread, Passes> watchThreads = new ConcurrentHashMap<>();

  /** A continuous run, and what it was started for. */
  private record Continuous(Request.Run asked, List<String> scope) {}

  /** Must be made on the session's thread. */
  Runs(Desk desk, Catalog catalog, Lister lister) {
    this.desk = desk;
    this.catalog = catalog;
    this.lister = lister;
    realRoot = real(desk.directory());
  }

  void start(Request.Run asked) {
    if (own.containsKey(asked.run())) {
      throw new ToolError("the run \"" + asked.run() + "\" is already under way");
    }
    var sheet = new RunSheet(desk.channel(), asked.run(), null);
    try {
      Profile profile = Profile.named(asked.profile());
      // If there is no inventory, taking one says why.
      Inventory inventory = lister.inventory() != null ? lister.inventory() : desk.inventory();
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
        watch(
            new Continuous(asked, choice.scope()),
            sheet,
            () -> desk.request(profile, selection, asked));
      } else {
        RunRequest request = desk.request(profile, selection, asked);
        request.project().warnings().forEach(sheet::note);
        follow(own, asked.run(), sheet, desk.engine().run(request, view(sheet, request, false)));
      }
    } catch (ToolError e) {
      sheet.end(RunResult.TOOL_ERROR, List.of(String.valueOf(e.getMessage())));
    }
  }

  /** Starts a continuous run afresh if files have come into what was picked, or left it. */
  void followSpecs() {
    Inventory inventory = lister.inventory();
    continuous.forEach(
        (run, was) -> {
          Profile profile = Profile.named(was.asked.profile());
          if (inventory != null
              && !new Choice(inventory, catalog, profile, was.asked).scope().equals(was.scope)) {
            requireNonNull(own.get(run)).run();
          }
        });
  }

  void cancel(String run) {
    continuous.remove(run);
    own.getOrDefault(run, others.getOrDefault(run, () -> {})).run();
  }

  /** Closing an editor must not stop a run in a terminal. */
  void cancelOwn() {
    own.values().forEach(Runnable::run);
  }

  @Override
  public List<RunListener> listenersFor(RunRequest request, CompletionStage<RunHandle> started) {
    Passes passes = watchThreads.get(Thread.currentThread());
    if (passes != null) {
      passes.starting(started);
      return List.of();
    } else if (Thread.currentThread().equals(sessionThread)
        || request.mode() == Recipe.Mode.COLLECT
        || !real(request.project().root()).equals(realRoot)) {
      return List.of();
    }
    String run = "other/" + lastOther.incrementAndGet();
    var sheet = new RunSheet(desk.channel(), run, new Message.Began(run, null));
    var _ = started.thenAcceptAsync(handle -> follow(others, run, sheet, handle), desk.thread());
    return view(sheet, request, true);
  }

  private List<RunListener> view(RunSheet sheet, RunRequest request, boolean queues) {
    var view = new Relay(desk.thread(), new RunView(sheet, catalog, lister, request, queues));
    Consumer<String> log = line -> desk.thread().execute(() -> sheet.print(null, line + "\n"));
    // The log comes first, since the view ends the sheet.
    return Desk.hasLunit(request.project())
        ? List.of(new BlockLog(request, log), view)
        : List.of(view);
  }

  private void follow(
      Map<String, Runnable> stoppers, String run, RunSheet sheet, RunHandle handle) {
    stoppers.put(run, handle::cancel);
    var _ =
        handle
            .result()
            .whenCompleteAsync(
                (_, fault) -> {
                  stoppers.remove(run);
                  if (fault != null) {
                    sheet.end(RunResult.TOOL_ERROR, List.of("this is a fault in Troupe: " + fault));
                  }
                },
                desk.thread());
  }

  /** A continuous run is watch mode, on a thread of its own. */
  private void watch(Continuous wanted, RunSheet whole, Supplier<RunRequest> request) {
    String run = wanted.asked.run();
    var stop = new CompletableFuture<Boolean>();
    var passes = new Passes(run);
    var lastSaid = new AtomicReference<>("");
    var stream = new Console.Stream(lastSaid::set, false);
    var console = new Console(stream, stream, false, () -> 100);
    var loop = new WatchLoop(desk.engine(), request.get(), request, passes::next, console);
    own.put(run, () -> stop.complete(true));
    continuous.put(run, wanted);
    var _ =
        CompletableFuture.runAsync(
                () -> {
                  watchThreads.put(Thread.currentThread(), passes);
                  loop.run(_ -> {}, stop);
                },
                Thread.ofPlatform().daemon()::start)
            .whenCompleteAsync(
                (_, fault) -> {
                  own.remove(run);
                  watchThreads.values().remove(passes);
                  passes.endCurrent();
                  Continuous uncancelled = continuous.remove(run);
                  if (uncancelled != null && stop.isDone()) {
                    start(uncancelled.asked);
                    return;
                  }
                  String why =
                      fault == null ? requireNonNull(lastSaid.get()).strip() : fault.toString();
                  whole.end(
                      stop.isDone() ? RunResult.INTERRUPTED : RunResult.TOOL_ERROR,
                      stop.isDone()
                          ? List.of()
                          : List.of("the continuous run has stopped. " + why));
                },
                desk.thread());
  }

  /** Watch mode mutes a pass that it cancels, so the start of the next has to end it. */
  private final class Passes {
    private final String of;
    private String latest = "";
    private @Nullable RunSheet current;

    Passes(String of) {
      this.of = of;
    }

    List<RunListener> next(RunRequest request) {
      String run = of + "/" + lastPass.incrementAndGet();
      latest = run;
      var sheet = new RunSheet(desk.channel(), run, new Message.Began(run, of));
      desk.thread()
          .execute(
              () -> {
                endCurrent();
                current = sheet;
              });
      return view(sheet, request, true);
    }

    /** Lets the editor stop the pass that {@link #next} has just made, and go on watching. */
    void starting(CompletionStage<RunHandle> started) {
      String run = latest;
      var _ =
          started.thenAcceptAsync(
              handle -> follow(own, run, requireNonNull(current), handle), desk.thread());
    }

    void endCurrent() {
      if (current != null) {
        current.end(RunResult.INTERRUPTED, List.of());
      }
    }
  }

  private static Path real(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException _) {
      return folder;
    }
  }
}
