package dev.troupe.pipeline.worker;

import akka.actor.typed.Behavior;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.plan.PlanFact;
import dev.troupe.pipeline.supervisor.Offer;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * A run's workers on one backend, and what their runtime needs to know to hire them. Thread-safe.
 */
public class WorkerGroup {
  private static final long BATCH_MICROS = 20_000;
  private static final int MAX_BATCH = 64;

  /** A local worker does not vanish; this only has to outlast a long pause of the whole process. */
  private static final Duration TERM = Duration.ofHours(1);

  /**
   * What the worker groups of a run share.
   *
   * @param facts those of the plan, which a farm's node does not have
   * @param workers how many the user asked for, or 0
   * @param spawn starts a worker's actor
   * @param notes tells the user at once of something slow or unexpected
   * @param over completes when the run ends
   */
  public record Run(
      String id,
      Project project,
      Workspace workspace,
      List<PlanFact> facts,
      int workers,
      WorkerActor.Post post,
      Consumer<Behavior<WorkerActor.Command>> spawn,
      Consumer<String> notes,
      CompletableFuture<?> over) {}

  private final Run run;
  private final Backend backend;
  private final List<Block> blocks;
  private final AtomicInteger hired = new AtomicInteger();

  public WorkerGroup(Run run, Backend backend, List<Block> blocks) {
    this.run = run;
    this.backend = backend;
    this.blocks = List.copyOf(blocks);
  }

  public Run run() {
    return run;
  }

  public List<Block> blocks() {
    return blocks;
  }

  /** As many workers as the user asked for, or one a core, but no more than there are blocks. */
  public int usualSize() {
    return Math.min(
        blocks.size(), run.workers > 0 ? run.workers : Runtime.getRuntime().availableProcessors());
  }

  /** Hires a worker that takes one block at a time, or several short ones. */
  public void hire(Worker worker) {
    hire(worker, BATCH_MICROS, MAX_BATCH);
  }

  /** Hires a worker with the batch sizes of an {@link Offer}. */
  public void hire(Worker worker, long batchMicros, int maxBlocks) {
    hire(worker, Set.of(backend.toString(), Block.Placement.LOCAL), batchMicros, maxBlocks);
  }

  /** Hires a worker that takes only the blocks which could also leave this machine. */
  public void hireGuest(Worker worker, long batchMicros) {
    hire(worker, Set.of(backend.toString()), batchMicros, MAX_BATCH);
  }

  /**
   * Every hiring comes here, so a worker group on a farm's node can keep the worker for its own
   * slot.
   */
  protected void hire(Worker worker, Set<String> capabilities, long batchMicros, int maxBlocks) {
    String name = run.id + "/" + backend + "-" + hired.incrementAndGet();
    var offer = new Offer(name, capabilities, run.id, batchMicros, maxBlocks, TERM);
    run.spawn.accept(WorkerActor.create(run.post, offer, worker));
  }

  /** Ends this backend's waiting blocks as a tool error, since nothing will be able to run them. */
  public void abandon(String reason) {
    run.post
        .supervisor()
        .tell(new WorkerSupervisor.Abandon(run.id, backend.toString(), Ending.broken(reason)));
  }
}
