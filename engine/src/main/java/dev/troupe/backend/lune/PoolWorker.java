package dev.troupe.backend.lune;

import dev.troupe.model.block.Block;
import dev.troupe.model.result.RunResult;
import dev.troupe.pipeline.worker.Attempt;
import dev.troupe.pipeline.worker.LeasedBlocks;
import dev.troupe.pipeline.worker.Worker;
import dev.troupe.pipeline.worker.WorkerGroup;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Runs each block on a process from the pool, and gives the process back if it is still clean. */
final class PoolWorker implements Worker {
  /** The harness stops a late test that waits. This is for one that never yields. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Processes processes;
  private final QuestionHistory asked;
  private final WrittenFiles written;
  private final WorkerGroup group;
  private final WorkerCount workerCount;
  private volatile @Nullable RuntimeCommand lastLaunch;

  PoolWorker(
      Processes processes,
      QuestionHistory asked,
      WorkerGroup group,
      WorkerCount workerCount,
      WrittenFiles written) {
    this.written = written;
    this.processes = processes;
    this.asked = asked;
    this.group = group;
    this.workerCount = workerCount;
  }

  @Override
  public void work(LeasedBlocks leased) {
    for (Attempt attempt = leased.next(); attempt != null; attempt = leased.next()) {
      run(attempt);
    }
  }

  @Override
  public boolean isAvailable() {
    return !workerCount.dismisses(this, System.nanoTime());
  }

  /** Someone who presses Ctrl+C expects everything to stop, so nothing stays warm. */
  @Override
  public void close() {
    var _ =
        group
            .run()
            .over()
            .thenAccept(
                result -> {
                  RuntimeCommand launch = lastLaunch;
                  if (launch != null && result instanceof RunResult run && run.interrupted()) {
                    processes.dismissIdle(launch);
                  }
                });
  }

  private void run(Attempt attempt) {
    Block block = attempt.block();
    if (block.placement().lock() == null) {
      workerCount.unlockedBlockStarted();
    }
    RuntimeCommand launch =
        processes.launchFor(
            Processes.homeOf(block.recipe(), group.run().project(), attempt.workspace()),
            block.recipe());
    lastLaunch = launch;
    RuntimeProcess process = processes.take(launch);
    // Whichever comes first decides the process's fate: the block's end, or a stop from outside.
    var isDecided = new AtomicBoolean();
    attempt.onStop(
        GRACE,
        () -> {
          if (!isDecided.getAndSet(true)) {
            group.run().post().threads().execute(() -> processes.discard(process));
          }
        });
    try {
      process.prepare(launch, block.recipe());
      var exchange =
          new AttemptExchange(process, launch, attempt, asked, written, this::hireIfIdle);
      var ending = exchange.run();
      if (exchange.isReusable() && !isDecided.getAndSet(true)) {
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
    if (workerCount.hiresBeside(this, System.nanoTime())) {
      group.hire(new PoolWorker(processes, asked, group, workerCount, written));
    }
  }
}
