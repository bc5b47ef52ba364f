package dev.troupe.pipeline.worker;

/** Something that runs blocks, one lease at a time. */
public interface Worker extends AutoCloseable {
  /**
   * Takes attempts from the lease until it has no more, and ends each. This runs on a platform
   * thread with a large stack, and may block. If it throws, its open attempts end as broken.
   */
  void work(LeasedBlocks leased);

  /** Whether it can take another lease. One that cannot leaves the supervisor. */
  default boolean isAvailable() {
    return true;
  }

  /** Called once, off the dispatcher, when the worker is dismissed or leaves. */
  @Override
  default void close() {}
}
