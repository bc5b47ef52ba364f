package dev.troupe.frontend.runner;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Runs a run's blocking preparation, and interrupts what is left of it when the run ends. */
final class RunThreads implements Executor {
  private final ExecutorService pool;
  private final CompletableFuture<?> over;
  private final Consumer<Throwable> onFault;

  /** {@code onFault} hears what a task throws, which the pool would keep to itself. */
  RunThreads(ExecutorService pool, CompletableFuture<?> over, Consumer<Throwable> onFault) {
    this.onFault = onFault;
    this.pool = pool;
    this.over = over;
  }

  @Override
  public void execute(Runnable task) {
    Future<?> running =
        pool.submit(
            () -> {
              try {
                task.run();
              } catch (Throwable fault) {
                onFault.accept(fault);
              }
            });
    var _ = over.whenComplete((_, _) -> running.cancel(true));
  }
}
