package dev.troupe.pipeline.reporter;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.worker.HeapPressure;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Ends the run that holds the most when the heap is nearly full, since a full one would end the
 * process and every other client's run. There is one guard for each run. Thread-safe.
 */
final class HeapGuard {
  /** The share of the heap that may still be held after a collection. */
  private static final double FULL = 0.55;

  /** A run that was ended holds its memory for a moment, which is no fault of the others. */
  private static final long RELEASE_NANOS = 3_000_000_000L;

  private static final Set<HeapGuard> RUNNING = ConcurrentHashMap.newKeySet();
  private static long calmUntil = System.nanoTime();

  private final Reporter.Run run;
  private final AtomicLong reported = new AtomicLong();
  private volatile boolean hasEndedRun;

  HeapGuard(Reporter.Run run) {
    this.run = run;
    RUNNING.add(this);
    var _ = run.result().whenComplete((_, _) -> RUNNING.remove(this));
  }

  void count(List<Progress> news) {
    long bytes = 0;
    for (Progress progress : news) {
      for (Event event : progress.events()) {
        bytes += HeapPressure.bytesOf(event);
      }
    }
    reported.addAndGet(bytes);
  }

  boolean hasEndedRun() {
    return hasEndedRun;
  }

  static void check() {
    if (HeapPressure.isHigh()) {
      relieve();
    }
  }

  private static synchronized void relieve() {
    if (System.nanoTime() - calmUntil < 0 || !HeapPressure.isHigh()) {
      return;
    }
    System.gc();
    if (HeapPressure.usedShare() > FULL) {
      calmUntil = System.nanoTime() + RELEASE_NANOS;
      RUNNING.stream().max(Comparator.comparingLong(HeapGuard::weight)).ifPresent(HeapGuard::end);
    }
  }

  private long weight() {
    return reported.get() + run.workspace().bytesHeld();
  }

  private void end() {
    hasEndedRun = true;
    run.fault()
        .complete(
            new ToolError(
                "this run was stopped as it was about to fill Troupe's %d MB of memory; split it with --shard, or use --no-daemon with JAVA_TOOL_OPTIONS=-Xmx8g"
                    .formatted(Runtime.getRuntime().maxMemory() >> 20)));
  }
}
