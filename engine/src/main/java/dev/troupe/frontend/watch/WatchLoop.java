package dev.troupe.frontend.watch;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.frontend.runner.RunHandle;
import dev.troupe.frontend.runner.Runner;
import dev.troupe.input.ToolError;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.pipeline.discovery.SuiteChooser;
import dev.troupe.report.Console;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Watch mode: one thread puts saves, keys and the ends of passes in order, and acts on each. */
public final class WatchLoop implements FileWatcher.Listener {
  /**
   * A save is over after this much quiet. One that goes on cancels the pass, which starts again.
   */
  private static final long QUIET_MS = 8;

  /** A burst such as a branch switch gets longer, and so does a pass that was just cancelled. */
  private static final long BURST_QUIET_MS = 100;

  private static final int BURST = 8;
  private static final long POLL_MS = 500;

  private sealed interface Happening {}

  private record Changed(@Nullable String path, boolean isCreated) implements Happening {}

  private record Key(int key) implements Happening {}

  private record Ended(WatchPass pass, RunHandle run) implements Happening {}

  private record Quit(int status, @Nullable String error) implements Happening {}

  private final BlockingQueue<Happening> happenings = new LinkedBlockingQueue<>();
  private final Runner runner;
  private final Supplier<RunRequest> reload;
  private final Function<RunRequest, List<RunListener>> reports;
  private final Console console;
  private final WatchKeys keys;
  private RunRequest request;
  private PassRequest wanted;

  /** What a pass was for that got no plan, as when a compile fails. It waits for the next save. */
  private PassRequest owed = PassRequest.NOTHING;

  private final OwnWriteFilter ownWrites = new OwnWriteFilter();
  private final UnwatchedFiles unwatched;
  private final StrayChanges strays;

  /** The files that were created since the last pass that ran to its end. */
  private final Set<String> created = new HashSet<>();

  private final StandingFailures failing = new StandingFailures();
  private @Nullable WatchPass pass;
  private Runnable stopPass = () -> {};
  private boolean isFirst = true;
  private long quietMs;

  /** {@code reload} reads the config again, and {@code reports} makes the listeners of a pass. */
  public WatchLoop(
      Runner runner,
      RunRequest first,
      Supplier<RunRequest> reload,
      Function<RunRequest, List<RunListener>> reports,
      Console console) {
    this.runner = runner;
    this.reload = reload;
    this.reports = reports;
    this.console = console;
    request = first;
    wanted = first.selection().failedOnly() ? PassRequest.FAILED : PassRequest.ALL;
    unwatched = new UnwatchedFiles(first.project().root());
    strays = new StrayChanges(first.project().root());
    keys = new WatchKeys(console, first.selection().filter());
  }

  /** Returns the exit code: 0 on quitting, 130 on Ctrl+C, and 2 if watching cannot go on. */
  public int run(Consumer<IntConsumer> keyboard, CompletableFuture<?> interrupt) {
    var _ = interrupt.thenRun(() -> happenings.add(new Quit(RunResult.INTERRUPTED, null)));
    try (var _ = new FileWatcher(request.project().root(), this)) {
      keyboard.accept(key -> happenings.add(new Key(key)));
      while (true) {
        Happening next =
            happenings.poll(
                pass == null && !wanted.isNothing() ? quietMs : POLL_MS, TimeUnit.MILLISECONDS);
        Quit quit = next == null ? whenQuiet() : handle(next);
        if (quit != null) {
          cancelPass();
          if (quit.error != null) {
            console.error(quit.error);
          }
          return quit.status;
        }
      }
    } catch (InterruptedException _) {
      return RunResult.INTERRUPTED;
    }
  }

  @Override
  public void changed(String path) {
    happenings.add(new Changed(path, false));
  }

  @Override
  public void created(String path) {
    happenings.add(new Changed(path, true));
  }

  @Override
  public void overflowed() {
    happenings.add(new Changed(null, false));
  }

  @Override
  public void stopped(String reason) {
    happenings.add(lost(reason));
  }

  private Quit lost(String reason) {
    return new Quit(
        RunResult.TOOL_ERROR, "cannot go on watching " + request.project().root() + ": " + reason);
  }

  private @Nullable Quit handle(Happening happening) {
    switch (happening) {
      case Changed(var path, var isCreated) -> noteChange(path, isCreated);
      case Key(var key) -> {
        PassRequest asked = keys.press(key);
        if (asked == null) {
          return new Quit(0, null);
        } else if (!asked.isNothing()) {
          cancelPass();
          wanted = wanted.and(asked);
        }
      }
      case Ended(var ended, var run) -> {
        return ended == pass ? endPass(ended, run.await()) : null;
      }
      case Quit quit -> {
        return quit;
      }
    }
    return null;
  }

  private void noteChange(@Nullable String path, boolean isCreated) {
    if (path != null) {
      OwnWriteFilter.Author author = ownWrites.authorOf(path, request, pass);
      if (author == OwnWriteFilter.Author.UNKNOWN) {
        strays.note(path, isCreated);
      }
      if (author != OwnWriteFilter.Author.USER) {
        return;
      }
      strays.forget(path);
      if (isCreated) {
        created.add(path);
      }
    }
    // The pass may be writing its snapshots, as its last act.
    boolean restarts = pass != null && (path == null || !path.contains(SnapshotFormat.FOLDER));
    if (restarts) {
      cancelPass();
    }
    wanted = wanted.and(owed).and(path == null ? PassRequest.RELOAD : PassRequest.changeOf(path));
    owed = PassRequest.NOTHING;
    quietMs =
        restarts || wanted.paths().size() > BURST ? BURST_QUIET_MS : Math.max(quietMs, QUIET_MS);
  }

  private void cancelPass() {
    if (pass != null) {
      pass.mute();
      stopPass.run();
      console.status("");
      ownWrites.ended(pass, null);
      wanted = wanted.and(pass.wanted());
      pass = null;
    }
  }

  private @Nullable Quit whenQuiet() {
    if (!Files.isDirectory(request.project().root())) {
      return lost("its folder is gone");
    } else if (pass != null || wanted.isNothing()) {
      unwatched.changed().forEach(this::changed);
      if (pass == null) {
        followUpStrays();
      }
      return null;
    }
    PassRequest now = wanted;
    wanted = PassRequest.NOTHING;
    quietMs = 0;
    if (now.reloads() || now.paths().stream().anyMatch(request.project()::isSettingsFile)) {
      reloadConfig();
    }
    RunRequest narrowed = now.narrow(request, keys.filter(), created);
    strays.passBegan();
    var next = new WatchPass(now, reports.apply(narrowed));
    RunHandle run = runner.run(narrowed, List.of(next));
    pass = next;
    ownWrites.began(runner.buildOutputs(narrowed));
    stopPass = run::cancel;
    var _ = run.result().whenComplete((_, _) -> happenings.add(new Ended(next, run)));
    return null;
  }

  private void followUpStrays() {
    for (String path : strays.take(console::warning)) {
      wanted = wanted.and(PassRequest.changeOf(path));
      created.add(path);
    }
  }

  private void reloadConfig() {
    try {
      RunRequest fresh = reload.get();
      var _ = SuiteChooser.choose(fresh.project(), fresh.selection());
      fresh.project().warnings().forEach(console::warning);
      request = fresh;
    } catch (ToolError e) {
      console.warning(e.getMessage() + "; the previous config stays in use");
    }
  }

  private @Nullable Quit endPass(WatchPass ended, RunResult result) {
    pass = null;
    ownWrites.ended(ended, result);
    unwatched.consider(requireNonNullElse(ended.seen(), Set.of()));
    if (isFirst && result.exitCode() == RunResult.TOOL_ERROR) {
      return new Quit(RunResult.TOOL_ERROR, null);
    }
    isFirst = false;
    owed = ended.seen() == null ? ended.wanted() : owed;
    if (owed.isNothing()) {
      created.retainAll(wanted.paths());
    }
    wanted = ownWrites.wroteSnapshots() ? wanted.withoutSnapshots() : wanted;
    if (ended.isOpen()) {
      for (String path : ownWrites.doubted()) {
        console.warning(
            path
                + " changes during every pass, as if a spec wrote it, so this result may be out of date; press a to run again");
      }
      keys.showBanner(request.project().root(), failing.beyond(result, request.project().root()));
    }
    return null;
  }
}
