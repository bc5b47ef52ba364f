package dev.troupe.pipeline.worker;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.Ticket;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import dev.troupe.project.files.Workspace;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The blocks of one lease. The worker's thread takes them, and its actor reports on them. */
public final class LeasedBlocks {
  /** Blocks that wait behind one this much slower than expected go back, for other workers. */
  private static final long HAND_BACK_MICROS = 50_000;

  private final Lease lease;
  private final Supplier<Workspace> workspace;
  private final Deque<Ticket> waiting;
  private final List<Attempt> open = new ArrayList<>();
  private final List<Integer> declined = new ArrayList<>();
  private boolean isPacked;
  private boolean isStartingUp;
  private long warmAt = System.nanoTime();

  LeasedBlocks(Lease lease, Supplier<Workspace> workspace) {
    this.lease = lease;
    this.workspace = workspace;
    waiting = new ArrayDeque<>(lease.tickets());
  }

  /** Starts the next block, or returns null if the lease has no more. */
  public @Nullable Attempt next() {
    Workspace files = workspace.get();
    synchronized (this) {
      if (waiting.isEmpty()) {
        return null;
      }
      open.add(new Attempt(waiting.removeFirst(), files, isStartingUp, warmUpLeft()));
      isStartingUp = false;
      return open.getLast();
    }
  }

  /** Says that the next block has to wait for its backend to start, which is not its own time. */
  public synchronized void expectStartUp() {
    isStartingUp = true;
  }

  /**
   * Says that blocks may be slow until this {@link System#nanoTime}, through no fault of theirs.
   */
  public synchronized void expectWarmUpUntil(long time) {
    warmAt = time;
  }

  /** The blocks that {@link #next} has yet to start, in order. */
  public synchronized List<Block> waiting() {
    return waiting.stream().map(Ticket::block).toList();
  }

  /**
   * For a worker that sends its blocks off together: these stay with it however slow they are, and
   * the other waiting blocks go back to the supervisor.
   */
  public synchronized void keep(List<Block> blocks) {
    Set<Integer> kept = blocks.stream().map(Block::id).collect(Collectors.toSet());
    waiting.removeIf(
        ticket -> !kept.contains(ticket.block().id()) && declined.add(ticket.block().id()));
    isPacked = true;
  }

  public Lease lease() {
    return lease;
  }

  /**
   * Stops each attempt that has overrun, and returns whether there was one. The waiting blocks then
   * go back, since the worker's thread is about to be given up if it has not returned.
   */
  synchronized boolean enforceDeadlines() {
    boolean any = false;
    for (Attempt attempt : open) {
      any |= attempt.enforceDeadline();
    }
    if (any) {
      handBackWaiting();
    }
    return any;
  }

  synchronized void cancel() {
    waiting.clear();
    open.forEach(attempt -> attempt.stop(Ending.CANCELLED));
  }

  /** Ends every block that the worker has left open. The rest end too, or else are handed back. */
  synchronized WorkerSupervisor.Report close(Ending ending, boolean includingWaiting) {
    var progress = new ArrayList<Progress>();
    while (includingWaiting && !waiting.isEmpty()) {
      progress.add(waiting.removeFirst().ended(0, ending));
    }
    open.forEach(attempt -> attempt.stop(ending));
    return drain(progress, true);
  }

  synchronized WorkerSupervisor.Report drain(boolean handBack) {
    boolean isSlow = !isPacked && !open.isEmpty() && isOverdue(open.getLast());
    return drain(new ArrayList<>(), handBack || isSlow);
  }

  private static boolean isOverdue(Attempt attempt) {
    return attempt.elapsedMicros()
        > attempt.block().placement().expectedMicros() + HAND_BACK_MICROS;
  }

  private Duration warmUpLeft() {
    return Duration.ofNanos(Math.max(warmAt - System.nanoTime(), 0));
  }

  private WorkerSupervisor.Report drain(List<Progress> progress, boolean handBack) {
    for (var attempts = open.iterator(); attempts.hasNext(); ) {
      Progress stretch = attempts.next().drain();
      if (stretch.ending() != null) {
        attempts.remove();
      }
      if (stretch.ending() != null || !stretch.events().isEmpty()) {
        progress.add(stretch);
      }
    }
    if (handBack) {
      handBackWaiting();
    }
    var report = new WorkerSupervisor.Report(lease.id(), progress, List.copyOf(declined));
    declined.clear();
    return report;
  }

  private void handBackWaiting() {
    waiting.forEach(ticket -> declined.add(ticket.block().id()));
    waiting.clear();
  }
}
