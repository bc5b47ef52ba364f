package dev.troupe.backend.lune;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * How many workers a run has. Unless the user chose the number, a worker whose block is asleep does
 * not count against the cores. Times are in nanoseconds. Thread-safe.
 */
final class WorkerCount {
  /** Each is a process of some 20 MB. */
  static final int MAX_EXTRA_WORKERS = 32;

  /** A sleeping block says so several times in this long; a busy one cannot speak at all. */
  static final long SILENCE = Duration.ofMillis(40).toNanos();

  private final int usual;
  private final int most;
  private final Map<Object, Long> lastSeenAsleep = new HashMap<>();
  private int workers;
  private int unstarted;

  /** Starts with the {@code usual} workers. Of the blocks, {@code unlocked} can run at any time. */
  WorkerCount(int usual, boolean isFixed, int unlocked) {
    this.usual = usual;
    most = isFixed ? usual : usual + MAX_EXTRA_WORKERS;
    workers = usual;
    unstarted = unlocked;
  }

  synchronized void unlockedBlockStarted() {
    unstarted--;
  }

  /** Notes that a worker's block is asleep, and returns whether to hire another worker. */
  synchronized boolean hiresBeside(Object sleeper, long now) {
    lastSeenAsleep.put(sleeper, now);
    boolean hires = workers < most && awake(now) < Math.min(usual, unstarted);
    workers += hires ? 1 : 0;
    return hires;
  }

  /** Whether a worker between leases should go, because the cores are busy without it. */
  synchronized boolean dismisses(Object worker, long now) {
    boolean isSpare = awake(now) > usual && !lastSeenAsleep.containsKey(worker);
    workers -= isSpare ? 1 : 0;
    return isSpare;
  }

  private int awake(long now) {
    lastSeenAsleep.values().removeIf(seen -> now - seen > SILENCE);
    return workers - lastSeenAsleep.size();
  }
}
