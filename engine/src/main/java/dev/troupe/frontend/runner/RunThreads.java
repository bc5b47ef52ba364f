package dev.troupe.frontend.runner;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Runs a run's blocking preparation, and interrupts what is left of it when the run ends. */
final class RunThreads implements Executor {
  private final ExecutorService pool;
  private final CompletableFuture<?> over;

  RunThreads(ExecutorService pool, CompletableFuture<?> over) {
    this.pool = pool;
    this.over = over;
  }

  @Override
  public void execute(Runnable task) {
    Future<?> running = pool.submit(task);
    var _ = over.whenComplete((_, _) -> running.cancel(true));
  }
}
