package dev.troupe.pool;

import dev.troupe.worker.Attempt;
import dev.troupe.worker.Shift;
import dev.troupe.worker.Worker;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Runs each block on a process from the pool, and gives the process back if it is still clean. */
final class PoolWorker implements Worker {
  /** The harness stops a late test that waits. This is for one that never yields. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final Processes processes;
  private final Staffing staffing;
  private volatile boolean isSleepy;

  PoolWorker(Processes processes, Staffing staffing) {
    this.processes = processes;
    this.staffing = staffing;
  }

  @Override
  public void work(Shift shift) {
    for (Attempt attempt = shift.next(); attempt != null; attempt = shift.next()) {
      staffing.blockStarted(attempt.block());
      run(attempt);
    }
  }

  @Override
  public boolean isAvailable() {
    return isSleepy || !staffing.dismissIfSpare();
  }

  private void run(Attempt attempt) {
    var recipe = attempt.block().recipe();
    Launch launch = processes.launchFor(attempt.workspace(), recipe);
    RuntimeProcess process = processes.take(launch);
    // Whichever comes first owns the process: the end of the block, or a stop from outside.
    var isReusable = new CompletableFuture<Boolean>();
    attempt.onStop(GRACE, () -> discardUnlessSettled(isReusable, process));
    isSleepy = false;
    try {
      process.prepare(launch, recipe);
      var conversation = new Conversation(process, launch, attempt, this::fellAsleep);
      var ending = conversation.run();
      if (isReusable.complete(conversation.isReusable())) {
        processes.release(process, conversation.isReusable());
      }
      attempt.end(ending);
    } finally {
      discardUnlessSettled(isReusable, process);
      if (isSleepy) {
        staffing.sleeperEnded();
      }
    }
  }

  private void discardUnlessSettled(CompletableFuture<Boolean> isReusable, RuntimeProcess process) {
    if (isReusable.complete(false)) {
      Thread.ofVirtual().start(() -> processes.release(process, false));
    }
  }

  private void fellAsleep() {
    isSleepy = true;
    staffing.blockFellAsleep();
  }
}
