package dev.troupe.benchmarks;

import java.io.IOException;

/** One measurement. It checks that what it timed was right, and throws if it was not. */
interface Benchmark {
  String name();

  /** Whether it runs when none is named. */
  default boolean isUsual() {
    return true;
  }

  /** Returns the figures, on one line. */
  String run(Bench bench) throws IOException, InterruptedException;
}
