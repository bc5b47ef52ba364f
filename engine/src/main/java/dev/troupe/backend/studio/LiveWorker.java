package dev.troupe.backend.studio;

import dev.troupe.backend.bundle.Bundle;
import dev.troupe.backend.bundle.BundleDelivery;
import dev.troupe.backend.bundle.BundleOutput;
import dev.troupe.backend.studio.bridge.LiveJob;
import dev.troupe.backend.studio.bridge.LiveSession;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.plan.PlanFact;
import dev.troupe.model.plan.StudioSetup;
import dev.troupe.pipeline.worker.LeasedBlocks;
import dev.troupe.pipeline.worker.Worker;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoTree;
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
    static Limits of(StudioSetup.@Nullable Live own) {
      Duration sync = Duration.ofSeconds(5);
      Duration freeze = Duration.ofMinutes(2);
      if (own == null) {
        return new Limits(sync, Duration.ofSeconds(30), freeze);
      }

      return new Limits(
          sync.plus(own.syncDelay()), own.start(), Collections.max(List.of(freeze, own.freeze())));
    }
  }

  private final Workspace workspace;
  private final List<PlanFact> facts;
  private final SessionPool pool;

  LiveWorker(Workspace workspace, List<PlanFact> facts, SessionPool pool) {
    this.facts = facts;
    this.workspace = workspace;
    this.pool = pool;
  }

  @Override
  public boolean isAvailable() {
    return !pool.isRelieved();
  }

  @Override
  public void work(LeasedBlocks leased) {
    try {
      LiveSession session = pool.take(() -> !leased.waiting().isEmpty()).orElse(null);
      if (session == null) {
        if (!pool.isRelieved()) {
          BundleOutput.endWaiting(leased, Ending.broken(pool.lastLoss()));
        }
        return;
      }
      try {
        runIn(session, leased);
      } finally {
        session.turn().release();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void runIn(LiveSession session, LeasedBlocks leased) throws InterruptedException {
    List<Block> blocks = Bundle.alike(leased.waiting());
    if (blocks.isEmpty()) {
      return;
    }
    Recipe recipe = blocks.getFirst().recipe();
    StudioSetup setup = StudioSetup.of(facts, recipe.suite());
    StudioSetup.Live own = setup == null ? null : setup.live();
    Limits limits = Limits.of(own);
    var bundle = new Bundle(workspace, blocks, delivery(recipe, own, limits));
    var bundleOutput = new BundleOutput(leased, bundle);
    Duration freeze =
        Collections.min(List.of(limits.freeze, BundleOutput.GRACE.plusMillis(recipe.timeoutMs())));
    session.show(bundleOutput.progress());
    LiveJob job = session.start(bundle.script());
    while (!job.isFinished() && !bundleOutput.isStopped()) {
      Optional<String> line = job.nextLine(POLL);
      if (line.isPresent()) {
        bundleOutput.accept(line.get());
        session.show(bundleOutput.progress());
      } else if (!session.isConnected()) {
        String reason = session + " was closed, or its plugin was stopped, during the run";
        pool.drop(session, reason);
        bundleOutput.end(Ending.lost(reason));
        return;
      } else if (session.silence().compareTo(bundleOutput.hasBegun() ? freeze : limits.start) > 0) {
        froze(session, bundleOutput);
        return;
      }
    }
    if (bundleOutput.hasBegun()) {
      session.compared("");
      pool.matched();
    }
    if (!job.isFinished()) {
      cancel(session, job);
    } else if (bundleOutput.stale().isPresent()) {
      session.compared(bundleOutput.stale().get());
      pool.dropStale(session, LiveObstacles.ofDifference(session, bundleOutput.stale().get()));
    } else if (!bundleOutput.hasEnded()) {
      bundleOutput.endAll(
          Ending.broken(session + " could not finish the script" + bundleOutput.lastWords()));
    }
  }

  private BundleDelivery delivery(Recipe recipe, StudioSetup.@Nullable Live own, Limits limits) {
    var settings =
        new HashMap<String, Object>(Map.of("syncSeconds", limits.sync.toMillis() / 1000.0));
    if (own == null) {
      return new BundleDelivery(
          BundleDelivery.Outlet.SESSION,
          BundleDelivery.treeOf(workspace, recipe),
          BundleDelivery.Mapped.VERIFIED,
          settings);
    }
    settings.put("options", own.options());
    return new BundleDelivery(
        BundleDelivery.Outlet.SESSION,
        RojoTree.of(workspace, own.rojoFile()),
        BundleDelivery.Mapped.VERIFIED,
        settings);
  }

  /** The block is not tried elsewhere, where it would freeze that Studio too. */
  private void froze(LiveSession session, BundleOutput bundleOutput) {
    String reason =
        "%s has not answered for %d s; a test may be in a loop that never yields, or Studio may be showing a dialog"
            .formatted(session, session.silence().toSeconds());
    pool.drop(session, reason);
    session.close();
    bundleOutput.end(Ending.timedOut(reason));
  }

  private void cancel(LiveSession session, LiveJob job) throws InterruptedException {
    session.cancel(job);
    long deadline = System.nanoTime() + CANCEL_LIMIT.toNanos();
    while (!job.isFinished() && System.nanoTime() - deadline < 0) {
      job.nextLine(POLL);
    }
    if (!job.isFinished()) {
      pool.drop(
          session,
          session + " is stuck in a test that never yields; stop the script there, or reopen it");
      session.close();
    }
  }
}
