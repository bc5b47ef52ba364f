package dev.troupe.pool;

import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import dev.troupe.project.Suite;
import dev.troupe.worker.BackendRuntime;
import dev.troupe.worker.Crew;
import java.nio.file.Path;
import java.time.Duration;

/** Lune or Lute as a backend. */
public final class ProcessPool implements BackendRuntime {
  /** A recipe's option: the runtime's path, or a shell command such as {@code npx lune}. */
  public static final String COMMAND = "runtimeCommand";

  /** A recipe's option: a map of variables to add to the runtime's environment. */
  public static final String ENVIRONMENT = "runtimeEnvironment";

  /** A recipe's option: what to tell a user whose runtime is missing or does not start. */
  public static final String ADVICE = "runtimeAdvice";

  private static final Duration IDLE_LIMIT = Duration.ofMinutes(5);

  /** How many blocks there are is not yet known, and most runs have at least this many. */
  private static final int STARTED_AHEAD = 2;

  private final Processes processes;
  private final Habits habits = new Habits();

  public ProcessPool(Path cache) {
    processes = new Processes(cache, IDLE_LIMIT);
  }

  @Override
  public void expect(Workspace workspace, Suite suite, int workers) {
    for (int i = 0; i < Math.min(workers > 0 ? workers : STARTED_AHEAD, STARTED_AHEAD); i++) {
      processes.startAhead(workspace, suite);
    }
  }

  @Override
  public void staff(Crew crew) {
    checkAnyCanLaunch(crew);
    int unlocked = 0;
    for (var block : crew.blocks()) {
      unlocked += block.placement().lock() == null ? 1 : 0;
    }
    var staffing = new Staffing(crew.usualSize(), crew.run().workers() > 0, unlocked);
    for (int i = 0; i < crew.usualSize(); i++) {
      crew.hire(new PoolWorker(processes, habits, crew, staffing));
    }
  }

  /** With no workers here, a farm may take the blocks; a worker would end them as broken. */
  private void checkAnyCanLaunch(Crew crew) {
    ToolError missing = null;
    for (var block : crew.blocks()) {
      try {
        var _ = processes.launchFor(crew.run().workspace(), block.recipe());
        return;
      } catch (ToolError e) {
        missing = missing == null ? e : missing;
      }
    }
    if (missing != null) {
      throw missing;
    }
  }

  @Override
  public void vacate(Path root) {
    processes.dismissIdleIn(root);
  }

  @Override
  public void close() {
    processes.close();
  }
}
