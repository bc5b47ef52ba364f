package dev.troupe.farm.coordinator;

import dev.troupe.farm.api.FarmStatus.Span;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import dev.troupe.model.result.Words;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Follows one lease, and places its blocks in time by the lengths that the node measured. */
final class SlotActivity {
  private static final int MAX_LABEL = 200;

  /** A shorter wait for a slot's first block is only the trip over the network. */
  private static final long MIN_START_UP_MS = 20;

  private final String node;
  private final Lease lease;

  /** The blocks that have not ended. The first is running. */
  private final LinkedHashMap<Integer, Block> open = new LinkedHashMap<>();

  private long since;
  private boolean isStarting;

  /** A slot that is {@code newToRun} has to fetch its files and start its backend first. */
  SlotActivity(String node, Lease lease, boolean newToRun, long now) {
    this.node = node;
    this.lease = lease;
    isStarting = newToRun;
    since = now;
    lease.tickets().forEach(ticket -> open.put(ticket.block().id(), ticket.block()));
  }

  String node() {
    return node;
  }

  String run() {
    return lease.run();
  }

  int openBlocks() {
    return open.size();
  }

  /** Gives {@code ran} each attempt that its client will judge, and {@code other} the rest. */
  void hear(
      WorkerSupervisor.Report report,
      long now,
      BiConsumer<Progress, Span> ran,
      Consumer<Span> other) {
    List<Progress> stretches =
        report.progress().stream().filter(stretch -> open.containsKey(stretch.block())).toList();
    // Several blocks may end in one report, and the last of its stretches reaches to the present.
    long microsLeft = stretches.stream().mapToLong(Progress::micros).sum();
    for (Progress stretch : stretches) {
      long began = Math.max(since, now - microsLeft / 1000);
      microsLeft -= stretch.micros();
      if (isStarting && began - since >= MIN_START_UP_MS) {
        other.accept(span("start-up", began, "starting"));
      }
      isStarting = false;
      since = began;
      Ending ending = stretch.ending();
      Block block = ending == null ? null : open.remove(stretch.block());
      if (ending != null && block != null) {
        long ended = Math.max(since, now - microsLeft / 1000);
        if (ending.equals(Ending.CANCELLED) || ending.kind() == Ending.Kind.LOST) {
          other.accept(span(labelOf(block), ended, "lost"));
        } else {
          ran.accept(stretch, span(labelOf(block), ended, "ended"));
        }
        since = ended;
      }
    }
    report.handedBack().forEach(open::remove);
  }

  /** What the slot is doing, if anything. */
  List<Span> current(long now) {
    return open.isEmpty()
        ? List.of()
        : List.of(
            span(labelOf(open.firstEntry().getValue()), now, isStarting ? "starting" : "running"));
  }

  private Span span(String label, long ended, String outcome) {
    return new Span(lease.worker(), lease.run(), label, since, ended, outcome, 1);
  }

  private static String labelOf(Block block) {
    return Words.line(block.label(), MAX_LABEL)
        + (block.seeding() == null ? "" : ", seed " + block.seeding().seed())
        + (block.mutation() == null
            ? ""
            : ", on a mutant of " + Words.line(block.mutation().path(), MAX_LABEL));
  }
}
