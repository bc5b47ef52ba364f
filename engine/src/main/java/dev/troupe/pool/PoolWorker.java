package dev.troupe.pool;

import dev.troupe.block.Block;
import dev.troupe.result.RunResult;
import dev.troupe.worker.Attempt;
import dev.troupe.worker.Crew;
import dev.troupe.worker.Shift;
import dev.troupe.worker.Worker;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Runs each block on a process from the pool, and gives the process back if it is still clean. */
final class PoolWorker implements Worker {
  /** The harness stops a late test that waits. This is for one that never yields. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Processes processes;
  private final Habits habits;
  private final Crew crew;
  private final Staffing staffing;
  private volatile @Nullable Launch lastLaunch;

  PoolWorker(Processes processes, Habits habits, Crew crew, Staffing staffing) {
    this.processes = processes;
    this.habits = habits;
    this.crew = crew;
    this.staffing = staffing;
  }

  @Override
  public void work(Shift shift) {
    for (Attempt attempt = shift.next(); attempt != null; attempt = shift.next()) {
      run(attempt);
    }
  }

  @Override
  public boolean isAvailable() {
    return !staffing.dismisses(this, System.nanoTime());
  }

  /** Someone who presses Ctrl+C expects everything to stop, so nothing stays warm. */
  @Override
  public void close() {
    var _ =
        crew.run()
            .over()
            .thenAccept(
                result -> {
                  Launch launch = lastLaunch;
                  if (launch != null && result instanceof RunResult run && run.interrupted()) {
                    processes.dismissIdle(launch);
                  }
                });
  }

  private void run(Attempt attempt) {
    Block block = attempt.block();
    if (block.placement().lock() == null) {
      staffing.unlockedBlockStarted();
    }
    Launch launch = processes.launchFor(attempt.workspace(), block.recipe());
    lastLaunch = launch;
    RuntimeProcess process = processes.take(launch);
    // Whichever comes first decides the process's fate: the block's end, or a stop from outside.
    var isDecided = new AtomicBoolean();
    attempt.onStop(
        GRACE,
        () -> {
          if (!isDecided.getAndSet(true)) {
            crew.run().post().threads().execute(() -> processes.discard(process));
          }
        });
    var conversation = new Conversation(process, launch, attempt, habits, this::hireIfIdle);
    try {
      process.prepare(launch, block.recipe());
      var ending = conversation.run();
      if (conversation.isReusable() && !isDecided.getAndSet(true)) {
        processes.keep(process);
      } else {
        // A port or a file that the block holds must be free before the next block starts.
        processes.discard(process);
      }
      attempt.end(ending);
    } catch (RuntimeException e) {
      processes.discard(process);
      if (!attempt.hasEnded()) {
        throw e;
      }
    }
  }

  private void hireIfIdle() {
    if (staffing.hiresBeside(this, System.nanoTime())) {
      crew.hire(new PoolWorker(processes, habits, crew, staffing));
    }
  }
}
