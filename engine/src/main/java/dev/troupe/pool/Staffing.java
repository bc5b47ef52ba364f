package dev.troupe.pool;

import dev.troupe.block.Block;
import java.util.function.Consumer;

/**
 * How many workers a run has. Unless the user chose the number, a block that mostly sleeps does not
 * count against the cores, so another worker is hired beside it. Thread-safe.
 */
final class Staffing {
  /** Each is a process of some 20 MB. */
  static final int MAX_EXTRA_WORKERS = 32;

  private final int usual;
  private final int most;
  private final Consumer<Staffing> hire;
  private int workers;
  private int sleepers;
  private int unstarted;

  /** Of the run's blocks, {@code unlocked} may run beside any other. */
  Staffing(int usual, boolean isFixed, int unlocked, Consumer<Staffing> hire) {
    this.usual = usual;
    this.hire = hire;
    most = isFixed ? usual : usual + MAX_EXTRA_WORKERS;
    workers = usual;
    unstarted = unlocked;
  }

  void begin() {
    for (int i = 0; i < usual; i++) {
      hire.accept(this);
    }
  }

  synchronized void blockStarted(Block block) {
    unstarted -= block.placement().lock() == null ? 1 : 0;
  }

  synchronized void blockFellAsleep() {
    sleepers++;
    if (workers < most && workers - sleepers < Math.min(usual, unstarted)) {
      workers++;
      hire.accept(this);
    }
  }

  synchronized void sleeperEnded() {
    sleepers--;
  }

  /** Whether a worker whose last block was busy is one more than the cores can serve. */
  synchronized boolean dismissIfSpare() {
    boolean isSpare = workers - sleepers > usual;
    workers -= isSpare ? 1 : 0;
    return isSpare;
  }
}
