package dev.troupe.farm.coordinator;

import static java.util.Objects.requireNonNull;

import dev.troupe.farm.api.AttemptVerdict;
import dev.troupe.farm.api.FarmStatus.Span;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** What each slot is doing and has done, as the nodes' proxies tell it. Thread-safe. */
final class FarmActivity {
  /** The slots that serve a run, and the blocks that they hold. */
  record Load(int slots, int blocks) {}

  private final Metrics metrics;
  private final LongSupplier clock;
  private final Map<String, SlotActivity> busy = new HashMap<>();
  private final Map<String, String> lastRunOfSlot = new HashMap<>();
  private final Map<String, RunTimeline> timelines = new HashMap<>();
  private final Deque<Span> latest = new ArrayDeque<>();

  /** {@code clock} gives milliseconds since 1970. */
  FarmActivity(Metrics metrics, LongSupplier clock) {
    this.metrics = metrics;
    this.clock = clock;
  }

  synchronized void opened(String run) {
    timelines.put(run, new RunTimeline());
  }

  /** Returns the run's whole timeline, in which what was still running is lost. */
  synchronized List<Span> closed(String run) {
    RunTimeline timeline = requireNonNull(timelines.remove(run));
    timeline.unjudged().forEach(this::remember);
    current(serving(run)).forEach(span -> timeline.add(span.as("lost")));
    timeline.close();
    lastRunOfSlot.values().removeIf(run::equals);
    return timeline.spans();
  }

  synchronized void granted(String node, Lease lease) {
    boolean isNew = !lease.run().equals(lastRunOfSlot.put(lease.worker(), lease.run()));
    busy.put(lease.worker(), new SlotActivity(node, lease, isNew, clock.getAsLong()));
  }

  synchronized void reported(String worker, WorkerSupervisor.Report report) {
    requireNonNull(busy.get(worker))
        .hear(
            report,
            clock.getAsLong(),
            (stretch, span) -> {
              RunTimeline timeline = timelines.get(span.run());
              if (timeline != null) {
                timeline.await(stretch.block(), stretch.attempt(), span);
              }
            },
            this::settle);
  }

  /** The worker holds no lease now. What it had begun is lost. */
  synchronized void released(String worker) {
    SlotActivity done = busy.remove(worker);
    if (done != null) {
      done.current(clock.getAsLong()).forEach(span -> settle(span.as("lost")));
    }
  }

  synchronized void left(String worker) {
    lastRunOfSlot.remove(worker);
  }

  synchronized void judged(String run, List<AttemptVerdict> verdicts) {
    RunTimeline timeline = timelines.get(run);
    for (AttemptVerdict verdict : verdicts) {
      Span span = timeline == null ? null : timeline.judge(verdict);
      if (span != null) {
        remember(span);
      }
    }
  }

  synchronized Load loadOf(String run) {
    List<SlotActivity> slots = serving(run).toList();
    return new Load(slots.size(), slots.stream().mapToInt(SlotActivity::openBlocks).sum());
  }

  synchronized Map<String, Integer> busySlotsByNode() {
    var counts = new HashMap<String, Integer>();
    busy.values().forEach(slot -> counts.merge(slot.node(), 1, Integer::sum));
    return counts;
  }

  /** The latest blocks of all runs, oldest first. */
  synchronized List<Span> timeline() {
    var all = new ArrayList<>(latest);
    timelines.values().forEach(timeline -> all.addAll(timeline.unjudged()));
    all.addAll(current(busy.values().stream()));
    all.removeIf(FarmActivity::isStartUp);
    all.sort(Comparator.comparingLong(Span::ended));
    return all.subList(Math.max(all.size() - RunTimeline.MAX_SPANS, 0), all.size());
  }

  /** The timeline so far of a run that is open. */
  synchronized List<Span> timelineOf(String run) {
    var all = new ArrayList<>(requireNonNull(timelines.get(run)).spans());
    all.addAll(current(serving(run)));
    return all;
  }

  private Stream<SlotActivity> serving(String run) {
    return busy.values().stream().filter(slot -> slot.run().equals(run));
  }

  private List<Span> current(Stream<SlotActivity> slots) {
    long now = clock.getAsLong();
    return slots.flatMap(slot -> slot.current(now).stream()).toList();
  }

  private void settle(Span span) {
    RunTimeline timeline = timelines.get(span.run());
    if (timeline != null) {
      timeline.add(span);
    }
    if (!isStartUp(span)) {
      remember(span);
    }
  }

  private void remember(Span span) {
    metrics.record(span);
    latest.addLast(span);
    if (latest.size() > RunTimeline.MAX_SPANS) {
      latest.removeFirst();
    }
  }

  private static boolean isStartUp(Span span) {
    return span.outcome().equals("starting");
  }
}
