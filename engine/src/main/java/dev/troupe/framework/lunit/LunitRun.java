package dev.troupe.framework.lunit;

import dev.troupe.model.result.Words;
import dev.troupe.project.files.Workspace;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What finding and planning a run's Lunit tests came to, for its backends and its reports. */
public final class LunitRun {
  private volatile @Nullable LunitProject project;
  private final AtomicInteger slowLeftOut = new AtomicInteger();

  private LunitRun() {}

  public static LunitRun of(Workspace workspace) {
    return workspace.derived(LunitRun.class, LunitRun.class, LunitRun::new);
  }

  public @Nullable LunitProject project() {
    return project;
  }

  /** How many selected test methods were left out for being slow. */
  public int slowLeftOut() {
    return slowLeftOut.get();
  }

  /** The note that a run has for them. */
  public static String slowNote(int count) {
    return "left out "
        + Words.count(count, "slow test")
        + "; pass --full to run "
        + (count == 1 ? "it" : "them");
  }

  /** Of several suites, only the first compiles, and only one for Studio has a place. */
  synchronized void found(LunitProject next) {
    LunitProject earlier = project;
    project =
        earlier == null
            ? next
            : new LunitProject(
                next.settings(),
                earlier.compileTime().plus(next.compileTime()),
                next.synced() != null ? next.synced() : earlier.synced());
  }

  void leftOut(int slowTests) {
    slowLeftOut.addAndGet(slowTests);
  }
}
