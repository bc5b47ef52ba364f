package dev.troupe.editor;

import static java.util.Objects.requireNonNull;

import dev.troupe.engine.RunHandle;
import dev.troupe.report.Console;
import dev.troupe.request.RunRequest;
import dev.troupe.result.RunListener;
import dev.troupe.result.RunResult;
import dev.troupe.watch.WatchLoop;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A continuous run: watch mode on a thread of its own, with a sheet for each pass. */
final class Continuous {
  private final Desk desk;
  private final Board board;
  private final Request.Run asked;
  private final List<String> scope;
  private final WatchLoop loop;
  private final CompletableFuture<Boolean> stop = new CompletableFuture<>();
  private volatile @Nullable Thread watcher;
  private volatile String lastSaid = "";

  /** The sheet of the latest pass. */
  private volatile @Nullable RunSheet latest;

  private boolean isCancelled;

  Continuous(
      Desk desk, Board board, Request.Run asked, List<String> scope, Supplier<RunRequest> request) {
    this.desk = desk;
    this.board = board;
    this.asked = asked;
    this.scope = scope;
    var stream = new Console.Stream(text -> lastSaid = text, false);
    var console = new Console(stream, stream, false, () -> 100);
    loop = new WatchLoop(desk.engine(), request.get(), request, this::nextPass, console);
  }

  /**
   * Starts watching.
   *
   * @param onStop is run when watching has stopped, for any reason
   * @param restart is run after that if the scope has changed. Otherwise {@code whole} is ended.
   */
  void start(RunSheet whole, Runnable onStop, Runnable restart) {
    Runnable watch =
        () -> {
          watcher = Thread.currentThread();
          loop.run(_ -> {}, stop);
        };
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
                desk.thread());
  }

  void checkScope(Catalog catalog) {
    Inventory inventory = catalog.inventory();
    if (inventory != null
        && !new Choice(inventory, catalog, Profile.named(asked.profile()), asked)
            .scope()
            .equals(scope)) {
      stop.complete(true);
    }
  }

  void cancel() {
    isCancelled = true;
    stop.complete(true);
  }

  /** Whether the run that the calling thread is starting is a pass. The editor can then stop it. */
  boolean claims(CompletionStage<RunHandle> started) {
    if (!Thread.currentThread().equals(watcher)) {
      return false;
    }
    RunSheet sheet = requireNonNull(latest);
    var _ = started.thenAcceptAsync(handle -> board.follow(sheet, handle), desk.thread());
    return true;
  }

  /** Watch mode mutes a pass that it cancels, so the start of the next has to end it. */
  private List<RunListener> nextPass(RunRequest request) {
    RunSheet before = latest;
    desk.thread().execute(() -> interrupt(before));
    RunSheet sheet = board.unnamedSheet(asked.run());
    latest = sheet;
    return board.view(sheet, request, true);
  }

  private static void interrupt(@Nullable RunSheet sheet) {
    if (sheet != null) {
      sheet.end(RunResult.INTERRUPTED, List.of());
    }
  }
}
