package dev.troupe.pipeline.reporter;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Progress;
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
  /** Shares of the heap: past the first it is worth a collection to learn what is really held. */
  private static final double SUSPECT = 0.8;

  private static final double FULL = 0.65;

  /** A run that was ended holds its memory for a moment, which is no fault of the others. */
  private static final long RELEASE_NANOS = 3_000_000_000L;

  private static final int BYTES_PER_EVENT = 200;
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
        bytes += BYTES_PER_EVENT;
        if (event instanceof Event.Declared declared) {
          bytes += declared.name().length();
        } else if (event instanceof Event.SnapshotTaken snapshot) {
          bytes += snapshot.text().length();
        } else if (event instanceof Event.TestFailed failed) {
          bytes += failed.failure().message().length();
        }
      }
    }
    reported.addAndGet(bytes);
  }

  boolean hasEndedRun() {
    return hasEndedRun;
  }

  static void check() {
    if (usedShare() > SUSPECT) {
      relieve();
    }
  }

  private static synchronized void relieve() {
    if (System.nanoTime() - calmUntil < 0 || usedShare() <= SUSPECT) {
      return;
    }
    System.gc();
    if (usedShare() > FULL) {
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

  private static double usedShare() {
    Runtime runtime = Runtime.getRuntime();
    return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
  }
}
