package dev.troupe.frontend.editor;

import static java.util.Objects.requireNonNull;

import dev.troupe.frontend.runner.RunHandle;
import dev.troupe.frontend.watch.WatchLoop;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.report.Console;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A continuous run: watch mode on a thread of its own, with a sheet for each pass. */
final class ContinuousRun {
  private final SessionContext context;
  private final ActiveRuns active;
  private final Request.Run asked;
  private final List<String> scope;
  private final WatchLoop loop;
  private final CompletableFuture<Boolean> stop = new CompletableFuture<>();

  private volatile String lastSaid = "";

  /** The sheet of the latest pass. */
  private volatile @Nullable RunSheet latest;

  private boolean isCancelled;

  ContinuousRun(
      SessionContext context,
      ActiveRuns active,
      Request.Run asked,
      List<String> scope,
      Supplier<RunRequest> request) {
    this.context = context;
    this.active = active;
    this.asked = asked;
    this.scope = scope;
    var stream = new Console.Stream(text -> lastSaid = text, false);
    var console = new Console(stream, stream, false, () -> 100);
    loop = new WatchLoop(context.runner(), request.get(), request, this::nextPass, console);
  }

  /**
   * Starts watching.
   *
   * @param onStop is run when watching has stopped, for any reason
   * @param restart is run after that if the scope has changed. Otherwise {@code whole} is ended.
   */
  void start(RunSheet whole, Runnable onStop, Runnable restart) {
    Runnable watch = () -> loop.run(_ -> {}, stop);
    var _ =
        CompletableFuture.runAsync(watch, Thread.ofPlatform().daemon()::start)
            .whenCompleteAsync(
                (_, fault) -> {
                  onStop.run();
                  interrupt(latest);
                  if (isCancelled) {
                    interrupt(whole);
                  } else if (stop.isDone()) {
                    restart.run();
                  } else {
                    String why = fault == null ? lastSaid.strip() : fault.toString();
                    whole.end(
                        RunResult.TOOL_ERROR, List.of("the continuous run has stopped. " + why));
                  }
                },
                context.thread());
  }

  void checkScope(Catalog catalog) {
    SpecInventory inventory = catalog.inventory();
    if (inventory != null
        && !new RunChoice(inventory, catalog, Profile.named(asked.profile()), asked)
            .scope()
            .equals(scope)) {
      stop.complete(true);
    }
  }

  void cancel() {
    isCancelled = true;
    stop.complete(true);
  }

  /** Lets the editor stop the latest pass. */
  void passStarted(CompletionStage<RunHandle> started) {
    RunSheet sheet = requireNonNull(latest);
    var _ = started.thenAcceptAsync(handle -> active.follow(sheet, handle), context.thread());
  }

  /** Watch mode mutes a pass that it cancels, so the start of the next has to end it. */
  private List<RunListener> nextPass(RunRequest request) {
    RunSheet before = latest;
    context.thread().execute(() -> interrupt(before));
    RunSheet sheet = active.unnamedSheet(asked.run());
    latest = sheet;
    return active.view(sheet, request, true);
  }

  private static void interrupt(@Nullable RunSheet sheet) {
    if (sheet != null) {
      sheet.end(RunResult.INTERRUPTED, List.of());
    }
  }
}
