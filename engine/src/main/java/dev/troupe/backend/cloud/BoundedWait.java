package dev.troupe.backend.cloud;

import dev.troupe.input.ToolError;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One bounded wait for the service, whose pauses double and end early if the run is cancelled. */
final class BoundedWait {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(300);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

  private final CompletableFuture<?> over;
  private final long deadline;
  private Duration next = FIRST_PAUSE;

  BoundedWait(Duration limit, CompletableFuture<?> over) {
    this.over = over;
    deadline = System.nanoTime() + limit.toNanos();
  }

  /**
   * Pauses for at least {@code least}, unless that would pass the limit; returns whether it did.
   */
  boolean backOff(Duration least) {
    Duration pause = Collections.max(List.of(least, next));
    next = Collections.min(List.of(next.multipliedBy(2), LONGEST_PAUSE));
    if (pause.toNanos() > deadline - System.nanoTime()) {
      return false;
    }
    pause(pause);
    return true;
  }

  void await(RateLimit limit) {
    for (Duration wait = Duration.ZERO; ; ) {
      pause(wait);
      wait = limit.tryAcquire(System.nanoTime());
      if (wait.isZero()) {
        return;
      }
    }
  }

  private void pause(Duration length) {
    try {
      over.get(length.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException _) {
      return;
    } catch (InterruptedException | ExecutionException _) {
      // Either way, nobody is waiting for the answer.
    }
    throw new ToolError("the run was cancelled");
  }
}
