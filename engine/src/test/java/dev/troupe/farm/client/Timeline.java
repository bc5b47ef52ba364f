package dev.troupe.farm.client;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Virtual time, in microseconds. What is due at one time happens in the order that it was set. */
final class Timeline {
  private final TreeMap<Long, Deque<Runnable>> due = new TreeMap<>();
  private long now;

  long now() {
    return now;
  }

  long nanos() {
    return now * 1000;
  }

  void after(long micros, Runnable action) {
    due.computeIfAbsent(now + micros, _ -> new ArrayDeque<>()).add(action);
  }

  void every(long micros, Runnable action) {
    after(
        micros,
        () -> {
          action.run();
          every(micros, action);
        });
  }

  void runUntil(BooleanSupplier isDone, Duration limit) {
    while (!isDone.getAsBoolean()) {
      var next = due.firstEntry();
      now = next.getKey();
      if (nanos() > limit.toNanos()) {
        throw new AssertionError("the run never ended");
      }
      Runnable action = next.getValue().removeFirst();
      if (next.getValue().isEmpty()) {
        due.remove(now);
      }
      action.run();
    }
  }
}
