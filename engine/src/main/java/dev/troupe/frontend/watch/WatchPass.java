package dev.troupe.frontend.watch;

import dev.troupe.model.plan.Plan;
import dev.troupe.model.result.Listeners;
import dev.troupe.model.result.RunListener;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of watch mode. It says nothing once cancelled, nor when a stray file affects no spec. */
final class WatchPass extends Listeners {
  private final PassRequest wanted;
  private volatile boolean isMuted;
  private volatile @Nullable Workspace workspace;

  WatchPass(PassRequest wanted, List<RunListener> reports) {
    super(reports);
    this.wanted = wanted;
  }

  PassRequest wanted() {
    return wanted;
  }

  void mute() {
    isMuted = true;
  }

  @Override
  protected boolean isOpen() {
    return !isMuted;
  }

  /** The paths that this pass has looked at so far. Before it has a plan, that is unknown. */
  @Nullable Set<String> seen() {
    Workspace files = workspace;
    return files == null ? null : files.seen();
  }

  @Override
  public void planned(Workspace files, Plan plan) {
    workspace = files;
    if (plan.blocks().isEmpty()
        && wanted.isOnlyChanges()
        && wanted.paths().stream().noneMatch(Paths::isLuau)) {
      mute();
    }
    super.planned(files, plan);
  }
}
