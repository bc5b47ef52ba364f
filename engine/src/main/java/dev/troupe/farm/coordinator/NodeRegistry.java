package dev.troupe.farm.coordinator;

import static java.util.Objects.requireNonNull;

import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.FarmStatus;
import dev.troupe.farm.link.ClusterMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Which nodes there are, as their proxies tell it. The feeds of runs hear of every change in
 * capacity. Thread-safe.
 */
final class NodeRegistry {
  private static final int MAX_LOST = 100;
  private static final Duration LOST_SHOWN = Duration.ofDays(1);

  private record Seat(String address, ClusterMessage.Card card, int slots) {}

  /** A run's feed, and the nodes that cannot serve the run. */
  private record Audience(RunFeed feed, Set<String> barred) {}

  private final FarmActivity activity;
  private final Map<String, Seat> seats = new TreeMap<>();
  private final LinkedHashMap<String, FarmStatus.LostNode> lost = new LinkedHashMap<>();
  private final Map<String, Audience> audiences = new HashMap<>();

  NodeRegistry(FarmActivity activity) {
    this.activity = activity;
  }

  FarmActivity activity() {
    return activity;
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
    lost.remove(node);
    announce();
  }

  synchronized void resized(String node, int slots) {
    seats.computeIfPresent(node, (_, seat) -> new Seat(seat.address, seat.card, slots));
    announce();
  }

  /** A node that still had slots did not leave of its own accord. */
  synchronized void left(String node, String reason) {
    Seat seat = requireNonNull(seats.remove(node));
    if (seat.slots > 0) {
      lost.put(
          node, new FarmStatus.LostNode(node, seat.address, System.currentTimeMillis(), reason));
    }
    if (lost.size() > MAX_LOST) {
      lost.pollFirstEntry();
    }
    audiences.values().forEach(audience -> audience.barred.remove(node));
    announce();
  }

  synchronized Api.Capacity capacity() {
    return capacityWithout(Set.of());
  }

  synchronized List<FarmStatus.Node> nodes() {
    Map<String, Integer> busy = activity.busySlotsByNode();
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

  synchronized List<FarmStatus.LostNode> lost() {
    long oldest = System.currentTimeMillis() - LOST_SHOWN.toMillis();
    return lost.values().stream().filter(node -> node.since() > oldest).toList();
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
}
