package dev.troupe.studio;

import static java.util.Objects.requireNonNull;

import dev.troupe.block.Block;
import dev.troupe.block.Ending;
import dev.troupe.block.Recipe;
import dev.troupe.bridge.LiveJob;
import dev.troupe.bridge.LiveSession;
import dev.troupe.bundle.Bundle;
import dev.troupe.bundle.Playback;
import dev.troupe.bundle.Shipping;
import dev.troupe.files.Workspace;
import dev.troupe.lunit.LunitProject;
import dev.troupe.lunit.LunitSettings;
import dev.troupe.lunit.SyncedPlace;
import dev.troupe.worker.Shift;
import dev.troupe.worker.Worker;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs each lease in whichever of a run's open Studios is free, and moves on from one that fails.
 */
final class LiveWorker implements Worker {
  private static final Duration POLL = Duration.ofMillis(50);

  /** A worker that takes much longer than this to obey a stop is given up. */
  private static final Duration CANCEL_LIMIT = Duration.ofMillis(1500);

  /**
   * How long each thing may take.
   *
   * @param sync for Rojo to bring the place up to date
   * @param start for the plugin to begin a job
   * @param freeze for a test to yield
   */
  private record Limits(Duration sync, Duration start, Duration freeze) {
    static Limits of(@Nullable LunitProject lunit) {
      Duration sync = Duration.ofSeconds(5);
      Duration freeze = Duration.ofMinutes(2);
      if (lunit == null) {
        return new Limits(sync, Duration.ofSeconds(30), freeze);
      }
      LunitSettings.Studio studio = lunit.settings().studio();
      return new Limits(
          sync.plus(studio.liveSync().syncDelay()),
          studio.liveSync().timeout(),
          Collections.max(List.of(freeze, studio.testTimeout())));
    }
  }

  private final Workspace workspace;
  private final Roster roster;

  LiveWorker(Workspace workspace, Roster roster) {
    this.workspace = workspace;
    this.roster = roster;
  }

  @Override
  public boolean isAvailable() {
    return !roster.isRelieved();
  }

  @Override
  public void work(Shift shift) {
    try {
      LiveSession session = roster.take(() -> !shift.waiting().isEmpty()).orElse(null);
      if (session == null) {
        if (!roster.isRelieved()) {
          Playback.endWaiting(shift, Ending.broken(roster.lastLoss()));
        }
        return;
      }
      try {
        runIn(session, shift);
      } finally {
        session.turn().release();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void runIn(LiveSession session, Shift shift) throws InterruptedException {
    List<Block> blocks = Bundle.alike(shift.waiting());
    if (blocks.isEmpty()) {
      return;
    }
    Recipe recipe = blocks.getFirst().recipe();
    LunitProject lunit = LunitProject.of(workspace, recipe);
    Limits limits = Limits.of(lunit);
    var bundle = new Bundle(workspace, blocks, shipping(recipe, lunit, limits));
    var playback = new Playback(shift, bundle);
    Duration freeze =
        Collections.min(List.of(limits.freeze, Playback.GRACE.plusMillis(recipe.timeoutMs())));
    session.show(playback.progress());
    LiveJob job = session.start(bundle.script());
    while (!job.isFinished() && !playback.isStopped()) {
      Optional<String> line = job.nextLine(POLL);
      if (line.isPresent()) {
        playback.accept(line.get());
        session.show(playback.progress());
      } else if (!session.isConnected()) {
        String reason = session + " was closed, or its plugin was stopped, during the run";
        roster.drop(session, reason);
        playback.end(Ending.lost(reason));
        return;
      } else if (session.silence().compareTo(playback.hasBegun() ? freeze : limits.start) > 0) {
        froze(session, playback);
        return;
      }
    }
    if (playback.hasBegun()) {
      session.compared("");
      roster.matched();
    }
    if (!job.isFinished()) {
      cancel(session, job);
    } else if (playback.stale().isPresent()) {
      session.compared(playback.stale().get());
      roster.dropStale(session, Obstacles.ofDifference(session, playback.stale().get()));
    } else if (!playback.hasEnded()) {
      playback.endAll(
          Ending.broken(session + " could not finish the script" + playback.lastWords()));
    }
  }

  private Shipping shipping(Recipe recipe, @Nullable LunitProject lunit, Limits limits) {
    var settings =
        new HashMap<String, Object>(Map.of("syncSeconds", limits.sync.toMillis() / 1000.0));
    if (lunit == null) {
      return new Shipping(
          Shipping.Outlet.SESSION,
          Shipping.treeOf(workspace, recipe),
          Shipping.Mapped.VERIFIED,
          settings);
    }
    SyncedPlace place = requireNonNull(lunit.synced());
    long loadMs = lunit.settings().studio().liveSync().loadTimeout().toMillis();
    settings.put(
        "options",
        Map.of("runtime", place.runtime(), "loadMs", loadMs > 0 ? loadMs : recipe.timeoutMs()));
    return new Shipping(Shipping.Outlet.SESSION, place.tree(), Shipping.Mapped.VERIFIED, settings);
  }

  /** The block is not tried elsewhere, where it would freeze that Studio too. */
  private void froze(LiveSession session, Playback playback) {
    String reason =
        "%s has not answered for %d s; a test may be in a loop that never yields, or Studio may be showing a dialog"
            .formatted(session, session.silence().toSeconds());
    roster.drop(session, reason);
    session.close();
    playback.end(Ending.timedOut(reason));
  }

  private void cancel(LiveSession session, LiveJob job) throws InterruptedException {
    session.cancel(job);
    long deadline = System.nanoTime() + CANCEL_LIMIT.toNanos();
    while (!job.isFinished() && System.nanoTime() - deadline < 0) {
      job.nextLine(POLL);
    }
    if (!job.isFinished()) {
      roster.drop(
          session,
          session + " is stuck in a test that never yields; stop the script there, or reopen it");
      session.close();
    }
  }
}
