package dev.troupe.backend.cloud;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** Allows so many requests in any minute. Times are nanoseconds on any clock. Thread-safe. */
final class RateLimit {
  private static final long MINUTE = Duration.ofMinutes(1).toNanos();

  private final int perMinute;
  private final Deque<Long> granted = new ArrayDeque<>();

  RateLimit(int perMinute) {
    this.perMinute = perMinute;
  }

  /** Counts a request and returns zero, or else returns how long to wait before asking again. */
  synchronized Duration tryAcquire(long now) {
    while (!granted.isEmpty() && now - granted.getFirst() >= MINUTE) {
      granted.removeFirst();
    }
    if (granted.size() >= perMinute) {
      return Duration.ofNanos(granted.getFirst() + MINUTE - now);
    }
    granted.add(now);
    return Duration.ZERO;
  }
}
