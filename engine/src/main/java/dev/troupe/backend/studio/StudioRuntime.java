package dev.troupe.backend.studio;

import dev.troupe.backend.bundle.BundleDelivery;
import dev.troupe.backend.bundle.EngineProcesses;
import dev.troupe.backend.studio.bridge.Bridge;
import dev.troupe.backend.studio.bridge.Bridges;
import dev.troupe.backend.studio.bridge.SessionRegistry;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Block;
import dev.troupe.model.plan.StudioSetup;
import dev.troupe.pipeline.worker.BackendRuntime;
import dev.troupe.pipeline.worker.WorkerGroup;
import dev.troupe.project.files.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hires the open Studios for the blocks that may use one, and a launched Studio for the rest. */
public final class StudioRuntime implements BackendRuntime {
  /** A job costs two requests, of which a plugin may make 500 a minute. */
  private static final long BATCH_MICROS = 400_000;

  private final Path cache;
  private final Bridges bridges;
  private final EngineProcesses processes = new EngineProcesses();

  public StudioRuntime(Path cache, Bridges bridges) {
    this.cache = cache;
    this.bridges = bridges;
  }

  @Override
  public void staff(WorkerGroup group) {
    List<Block> guests =
        group.blocks().stream()
            .filter(block -> !block.placement().needs().contains(Block.Placement.LOCAL))
            .toList();
    var launcher = new LaunchWorker(group, cache, processes);
    // Nobody would see a Studio that a farm's node launched.
    boolean isNode = group.run().workspace().isFenced();
    String whyNotLive =
        guests.isEmpty()
            ? null
            : hireSessions(group, guests, new SessionPool(isNode ? null : launcher));
    if (whyNotLive != null && isNode) {
      throw new ToolError("this node cannot use Studio: " + whyNotLive);
    } else if (whyNotLive != null || guests.size() < group.blocks().size()) {
      launcher.hire(whyNotLive);
    }
  }

  /** Hires a worker for each session, now and as more connect, or else returns why it cannot. */
  private @Nullable String hireSessions(WorkerGroup group, List<Block> blocks, SessionPool pool) {
    Workspace workspace = group.run().workspace();
    for (Block block : blocks) {
      StudioSetup setup = StudioSetup.of(group.run().facts(), block.recipe().suite());
      String obstacle =
          setup != null
              ? setup.live().obstacle()
              : LiveObstacles.ofTree(BundleDelivery.treeOf(workspace, block.recipe()));
      if (obstacle != null) {
        return obstacle;
      }
    }
    SessionRegistry board;
    try {
      board =
          bridges.open(group.run().project().callerEnvironment()).map(Bridge::board).orElse(null);
    } catch (ToolError e) {
      return e.getMessage();
    }
    if (board == null) {
      return LiveObstacles.NO_PLUGIN;
    }
    // A farm node's workspace is new for each run, so its Studios connect to a name that stays.
    Path project = workspace.isFenced() ? cache.resolve("farm-node") : workspace.root();
    String obstacle = LiveObstacles.ofSessions(board.awaitSessions(project), project);
    if (obstacle != null) {
      return obstacle;
    }
    board.watch(
        session -> {
          if (session.isCurrent() && session.isFor(project)) {
            pool.add(session);
            group.hireGuest(new LiveWorker(workspace, group.run().facts(), pool), BATCH_MICROS);
          }
        },
        group.run().over());
    var _ = group.run().over().thenAccept(pool::showResult);
    return null;
  }

  @Override
  public void close() {
    processes.close();
  }
}
