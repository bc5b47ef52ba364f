package dev.troupe.frontend.editor;

import static java.util.Objects.requireNonNull;

import dev.troupe.frontend.runner.RunHandle;
import dev.troupe.frontend.watch.WatchLoop;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.request.Selection;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.report.Console;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A continuous run: watch mode on a thread of its own, with a sheet for each pass. */
final class ContinuousRun {
  private final SessionContext context;
  private final ActiveRuns active;
  private final Request.Run asked;
  private final Selection scope;
  private final Supplier<CompletableFuture<?>> recheck;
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
      Selection scope,
      Supplier<RunRequest> request,
      Supplier<CompletableFuture<?>> recheck) {
    this.context = context;
    this.active = active;
    this.asked = asked;
    this.scope = scope;
    this.recheck = recheck;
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
                  if (isCancelled) {
                    Optional.ofNullable(latest)
                        .ifPresent(pass -> pass.end(RunResult.INTERRUPTED, List.of()));
                    whole.giveWay();
                    return;
                  }
                  supersede(latest);
                  if (stop.isDone()) {
                    restart.run();
                  } else {
                    String why = fault == null ? lastSaid.strip() : fault.toString();
                    whole.end(
                        RunResult.TOOL_ERROR, List.of("the continuous run has stopped. " + why));
                  }
                },
                context.thread());
  }

  /** Whether its scope depends on the tests in a spec, and not only on which specs there are. */
  boolean picksTests() {
    return asked.include().stream().anyMatch(id -> id.contains("::"));
  }

  void checkScope(Catalog catalog) {
    SpecInventory inventory = catalog.inventory();
    if (inventory != null
        && !scope.equals(
            new RunChoice(inventory, catalog, Profile.named(asked.profile()), asked).selection())) {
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
    context.thread().execute(() -> supersede(before));
    RunSheet sheet = active.unnamedSheet(asked.run(), request);
    latest = sheet;
    if (picksTests()) {
      CompletableFuture.anyOf(recheck.get(), stop).join();
    }
    // A pass that has lost its tests can only fail. The session is about to change the scope.
    boolean hasLostSpec =
        scope.targets().stream()
            .anyMatch(spec -> !Files.exists(request.project().root().resolve(spec.path())));
    return hasLostSpec || stop.isDone() ? List.of() : active.view(sheet, request, true);
  }

  private static void supersede(@Nullable RunSheet sheet) {
    if (sheet != null) {
      sheet.giveWay();
    }
  }
}
