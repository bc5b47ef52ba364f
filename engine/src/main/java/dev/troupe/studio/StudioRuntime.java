package dev.troupe.studio;

import dev.troupe.block.Block;
import dev.troupe.block.Recipe;
import dev.troupe.bridge.Bridge;
import dev.troupe.bridge.Bridges;
import dev.troupe.bridge.LiveSession;
import dev.troupe.bridge.Switchboard;
import dev.troupe.bundle.EngineProcesses;
import dev.troupe.bundle.Shipping;
import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import dev.troupe.lunit.LunitProject;
import dev.troupe.rojo.RojoTree;
import dev.troupe.supervisor.Offer;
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
    String whyNotLive = guests.isEmpty() ? null : hireSessions(crew, guests);
    if (whyNotLive != null && crew.run().workspace().isFenced()) {
      throw new ToolError("this node cannot use Studio: " + whyNotLive);
    } else if (whyNotLive != null || guests.size() < crew.blocks().size()) {
      crew.hire(
          new LaunchWorker(crew.run(), cache, processes, whyNotLive),
          Offer.PACKED,
          Integer.MAX_VALUE);
    }
  }

  /** Hires a worker for each session, now and as more connect, or else returns why it cannot. */
  private @Nullable String hireSessions(Crew crew, List<Block> blocks) {
    Workspace workspace = crew.run().workspace();
    LunitProject lunit = LunitProject.of(workspace);
    if (lunit != null && !lunit.settings().studio().liveSync().enabled()) {
      return "lunit.studio.liveSync.enabled is false";
    } else if (!blocks.stream().allMatch(block -> canBeSynced(workspace, block.recipe()))) {
      return "these tests have no Rojo project of a place, which an open Studio could hold";
    }
    Switchboard board;
    try {
      board =
          bridges.open(crew.run().project().callerEnvironment()).map(Bridge::board).orElse(null);
    } catch (ToolError e) {
      return e.getMessage();
    }
    if (board == null) {
      return "the plugin is not installed (`troupe studio install` lets tests run in an open Studio)";
    }
    // A farm node's workspace is new for each run, so its Studios connect to a name that stays.
    Path project = workspace.isFenced() ? cache.resolve("farm-node") : workspace.root();
    List<LiveSession> sessions = board.awaitSessions(project);
    if (sessions.stream().noneMatch(LiveSession::isCurrent)) {
      return whyNone(sessions, board.sessions());
    }
    var roster = new Roster();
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

  private static boolean canBeSynced(Workspace workspace, Recipe recipe) {
    RojoTree tree = Shipping.treeOf(workspace, recipe);
    return tree == null || tree.isPlace();
  }

  private static String whyNone(List<LiveSession> ours, List<LiveSession> all) {
    if (!ours.isEmpty()) {
      return "the open Studio's plugin is out of date (run `troupe studio install`, then reopen Studio)";
    } else if (!all.isEmpty()) {
      return "the open Studio is connected to %s (choose this project in its Troupe panel)"
          .formatted(all.getFirst().project());
    }
    return "no open Studio is connected (see `troupe studio status`)";
  }

  @Override
  public void close() {
    processes.close();
  }
}
