package dev.troupe.studio;

import dev.troupe.block.Block;
import dev.troupe.bridge.Bridge;
import dev.troupe.bridge.Bridges;
import dev.troupe.bridge.Switchboard;
import dev.troupe.bundle.EngineProcesses;
import dev.troupe.bundle.Shipping;
import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import dev.troupe.lunit.LunitProject;
import dev.troupe.worker.BackendRuntime;
import dev.troupe.worker.Crew;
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
  public void staff(Crew crew) {
    List<Block> guests =
        crew.blocks().stream()
            .filter(block -> !block.placement().needs().contains(Block.Placement.LOCAL))
            .toList();
    var launcher = new LaunchWorker(crew, cache, processes);
    // Nobody would see a Studio that a farm's node launched.
    boolean isNode = crew.run().workspace().isFenced();
    String whyNotLive =
        guests.isEmpty() ? null : hireSessions(crew, guests, new Roster(isNode ? null : launcher));
    if (whyNotLive != null && isNode) {
      throw new ToolError("this node cannot use Studio: " + whyNotLive);
    } else if (whyNotLive != null || guests.size() < crew.blocks().size()) {
      launcher.hire(whyNotLive);
    }
  }

  /** Hires a worker for each session, now and as more connect, or else returns why it cannot. */
  private @Nullable String hireSessions(Crew crew, List<Block> blocks, Roster roster) {
    Workspace workspace = crew.run().workspace();
    for (Block block : blocks) {
      LunitProject lunit = LunitProject.of(workspace, block.recipe());
      String obstacle =
          lunit != null
              ? Obstacles.of(lunit)
              : Obstacles.ofTree(Shipping.treeOf(workspace, block.recipe()));
      if (obstacle != null) {
        return obstacle;
      }
    }
    Switchboard board;
    try {
      board =
          bridges.open(crew.run().project().callerEnvironment()).map(Bridge::board).orElse(null);
    } catch (ToolError e) {
      return e.getMessage();
    }
    if (board == null) {
      return Obstacles.NO_PLUGIN;
    }
    // A farm node's workspace is new for each run, so its Studios connect to a name that stays.
    Path project = workspace.isFenced() ? cache.resolve("farm-node") : workspace.root();
    String obstacle = Obstacles.ofSessions(board.awaitSessions(project), project);
    if (obstacle != null) {
      return obstacle;
    }
    board.watch(
        session -> {
          if (session.isCurrent() && session.isFor(project)) {
            roster.add(session);
            crew.hireGuest(new LiveWorker(workspace, roster), BATCH_MICROS);
          }
        },
        crew.run().over());
    var _ = crew.run().over().thenAccept(roster::showResult);
    return null;
  }

  @Override
  public void close() {
    processes.close();
  }
}
