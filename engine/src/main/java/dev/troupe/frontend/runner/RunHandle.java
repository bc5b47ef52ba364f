package dev.troupe.frontend.runner;

import dev.troupe.model.result.RunResult;
import dev.troupe.pipeline.reporter.Reporter;
import dev.troupe.project.files.Workspace;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** A run under way. */
public final class RunHandle {
  private final Reporter.Run run;

  RunHandle(Reporter.Run run) {
    this.run = run;
  }

  public Workspace workspace() {
    return run.workspace();
  }

  /** Ends the run at once. Its listeners still hear of every block, and of the result. */
  public void cancel() {
    run.interrupt().complete(null);
  }

  /**
   * Completes after the listeners have heard it. It fails only if a listener or Troupe itself did.
   */
  public CompletableFuture<RunResult> result() {
    return run.result();
  }

  /** Waits for the result. Interrupting the waiting thread cancels the run. */
  public RunResult await() {
    try {
      return run.result().get();
    } catch (InterruptedException _) {
      cancel();
      return run.result().join();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(e.getCause());
    }
  }
}
