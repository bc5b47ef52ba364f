package dev.troupe.farm.coordinator;

import static java.util.Objects.requireNonNull;

import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.FarmStatus;
import dev.troupe.farm.link.ClusterMessage;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Which nodes there are and what each slot is doing, as the desks tell it. The feeds of runs hear
 * of every change in capacity. Thread-safe.
 */
final class NodeRegistry {
  private static final int MAX_SPANS = 2000;
  private static final int MAX_LABEL = 200;

  /** The slots that serve a run, and the blocks that they hold. */
  record Load(int slots, int blocks) {}

  private record Seat(String address, ClusterMessage.Card card, int slots) {}

  /** A run's feed, and the nodes that cannot serve the run. */
  private record Audience(RunFeed feed, Set<String> barred) {}

  /** A lease, less the blocks that have ended. The first of the rest is running. */
  private static final class Work {
    final String node;
    final Lease lease;
    final LinkedHashMap<Integer, Block> open = new LinkedHashMap<>();
    long since = System.currentTimeMillis();
    boolean hasFailure;

    Work(String node, Lease lease) {
      this.node = node;
      this.lease = lease;
      lease.tickets().forEach(ticket -> open.put(ticket.block().id(), ticket.block()));
    }

    FarmStatus.Span span(Block block, long ended, String outcome) {
      String label = block.label().substring(0, Math.min(block.label().length(), MAX_LABEL));
      return new FarmStatus.Span(lease.worker(), lease.run(), label, since, ended, outcome);
    }
  }

  private final Metrics metrics;
  private final Map<String, Seat> seats = new TreeMap<>();
  private final Map<String, Work> work = new HashMap<>();
  private final Deque<FarmStatus.Span> spans = new ArrayDeque<>();
  private final Map<String, Audience> audiences = new HashMap<>();

  NodeRegistry(Metrics metrics) {
    this.metrics = metrics;
  }

  synchronized void subscribe(String run, RunFeed feed) {
    audiences.put(run, new Audience(feed, new HashSet<>()));
    feed.publish(capacity(), null, List.of());
  }

  /** Tells a run that a node cannot serve it, and returns whether that is news. */
  synchronized boolean bar(String run, String node, String reason) {
    Audience audience = audiences.get(run);
    if (audience == null || !audience.barred.add(node)) {
      return false;
    }
    audience.feed.publish(
        capacityWithout(audience.barred),
        "the node " + node + " cannot serve this run: " + reason,
        List.of());
    return true;
  }

  synchronized void unsubscribe(String run) {
    audiences.remove(run);
  }

  synchronized void joined(String node, String address, ClusterMessage.Card card) {
    seats.put(node, new Seat(address, card, card.slots()));
    announce();
  }

  synchronized void resized(String node, int slots) {
    seats.computeIfPresent(node, (_, seat) -> new Seat(seat.address, seat.card, slots));
    announce();
  }

  synchronized void left(String node) {
    seats.remove(node);
    audiences.values().forEach(audience -> audience.barred.remove(node));
    announce();
  }

  synchronized void granted(String node, Lease lease) {
    work.put(lease.worker(), new Work(node, lease));
  }

  synchronized void reported(String worker, WorkerSupervisor.Report report) {
    Work doing = requireNonNull(work.get(worker));
    long now = System.currentTimeMillis();
    for (Progress stretch : report.progress()) {
      doing.hasFailure |=
          stretch.events().stream()
              .anyMatch(
                  event -> event instanceof Event.TestFailed || event instanceof Event.Faulted);
      Ending ending = stretch.ending();
      Block block = ending == null ? null : doing.open.remove(stretch.block());
      if (ending != null && block != null) {
        // Several blocks end in one report, so each is placed by its own length.
        long ended =
            doing.open.isEmpty() ? now : Math.min(now, doing.since + stretch.micros() / 1000);
        record(doing.span(block, ended, outcome(ending, doing.hasFailure)));
        doing.since = ended;
        doing.hasFailure = false;
      }
    }
    report.handedBack().forEach(doing.open::remove);
  }

  /** The worker holds no lease now. What it had begun is lost. */
  synchronized void released(String worker) {
    Work done = work.remove(worker);
    if (done != null && !done.open.isEmpty()) {
      record(done.span(done.open.firstEntry().getValue(), System.currentTimeMillis(), "lost"));
    }
  }

  synchronized Api.Capacity capacity() {
    return capacityWithout(Set.of());
  }

  synchronized Load loadOf(String run) {
    var serving = work.values().stream().filter(doing -> doing.lease.run().equals(run)).toList();
    return new Load(serving.size(), serving.stream().mapToInt(doing -> doing.open.size()).sum());
  }

  synchronized List<FarmStatus.Node> nodes() {
    var busy = new HashMap<String, Integer>();
    work.values().forEach(doing -> busy.merge(doing.node, 1, Integer::sum));
    var nodes = new ArrayList<FarmStatus.Node>();
    seats.forEach(
        (name, seat) ->
            nodes.add(
                new FarmStatus.Node(
                    name,
                    seat.address,
                    seat.slots,
                    busy.getOrDefault(name, 0),
                    seat.card.backends(),
                    seat.card.labels())));
    return nodes;
  }

  synchronized List<FarmStatus.Span> timeline() {
    var all = new ArrayList<>(spans);
    for (Work doing : work.values()) {
      if (!doing.open.isEmpty()) {
        all.add(
            doing.span(doing.open.firstEntry().getValue(), System.currentTimeMillis(), "running"));
      }
    }
    return all;
  }

  private void record(FarmStatus.Span span) {
    metrics.record(span);
    spans.addLast(span);
    if (spans.size() > MAX_SPANS) {
      spans.removeFirst();
    }
  }

  private void announce() {
    audiences
        .values()
        .forEach(
            audience -> audience.feed.publish(capacityWithout(audience.barred), null, List.of()));
  }

  private Api.Capacity capacityWithout(Set<String> barred) {
    var counts = new HashMap<Set<String>, Integer>();
    seats.forEach(
        (node, seat) -> {
          if (!barred.contains(node)) {
            counts.merge(seat.card.capabilities(), seat.slots, Integer::sum);
          }
        });
    return new Api.Capacity(
        counts.entrySet().stream()
            .map(kind -> new Api.Slots(kind.getKey(), kind.getValue()))
            .toList());
  }

  private static String outcome(Ending ending, boolean hasFailure) {
    return switch (ending.kind()) {
      case FINISHED -> hasFailure ? "failed" : "passed";
      case TIMED_OUT, CRASHED -> "failed";
      case LOST, BROKEN, CANCELLED -> "lost";
    };
  }
}
