package dev.troupe.frontend.watch;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.frontend.runner.LooseSelection;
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
  private LooseSelection loose = LooseSelection.NONE;
  private PassRequest wanted;

  /** What the latest pass was for, which Enter repeats. */
  private PassRequest latest = PassRequest.ALL;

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

  /** Works {@code selection} out again for each pass, since specs and tests come and go. */
  public WatchLoop choosing(LooseSelection selection) {
    loose = selection;
    return this;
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
        PassRequest asked = keys.press(key, latest);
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
    RunRequest narrowed;
    try {
      narrowed = resolved(now.narrow(request, keys.filter(), created));
    } catch (ToolError e) {
      if (isFirst) {
        return new Quit(RunResult.TOOL_ERROR, e.getMessage());
      }
      owed = now;
      console.error(String.valueOf(e.getMessage()));
      keys.showBanner(request.project().root(), List.of());
      return null;
    }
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

  /** A path that was typed takes the place of those on the command line. */
  private RunRequest resolved(RunRequest asked) {
    String path = keys.path();
    return (path == null ? loose : loose.withOnly(path))
        .resolve(
            path == null ? asked : asked.on(List.of()),
            runner,
            listing -> runner.run(listing, List.of()).await());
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
      latest = ended.wanted();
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
