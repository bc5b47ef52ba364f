package dev.troupe.pipeline.supervisor;

import static java.util.Objects.requireNonNull;

import dev.troupe.model.block.Block;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The blocks of one run that wait for a worker: longest first, and one at a time for each lock. */
final class Backlog {
  /** Unknown blocks go before any that is known to be quicker than this. */
  private static final long UNKNOWN_RANK_MICROS = 1_000_000;

  private static final Comparator<Waiting> ORDER =
      (left, right) -> {
        int order = Long.compare(right.rank, left.rank);
        order =
            order != 0
                ? order
                : Long.compare(
                    right.block().placement().weight(), left.block().placement().weight());
        return order != 0 ? order : Integer.compare(left.block().id(), right.block().id());
      };

  private final Map<Set<String>, TreeSet<Waiting>> readyByNeeds = new HashMap<>();
  private final Map<String, Chain> chains = new HashMap<>();
  private int size;

  private record Waiting(Ticket ticket, long rank) {
    Block block() {
      return ticket.block();
    }
  }

  /** The blocks behind one lock. While it is held, one of its blocks is ready or leased. */
  private static final class Chain {
    final TreeMap<Integer, Ticket> waiting = new TreeMap<>();
    long rank;
    boolean held;
  }

  int size() {
    return size;
  }

  void addAll(List<Ticket> tickets) {
    for (Ticket ticket : tickets) {
      String lock = ticket.block().placement().lock();
      if (lock == null) {
        makeReady(ticket, rankOf(ticket));
      } else {
        Chain chain = chains.computeIfAbsent(lock, _ -> new Chain());
        chain.waiting.put(ticket.block().id(), ticket);
        chain.rank += rankOf(ticket);
      }
    }
    size += tickets.size();
    chains.values().forEach(this::advance);
  }

  /** Frees the lock of a block that was taken, and puts {@code again} in its place if given. */
  void release(Block block, @Nullable Ticket again) {
    Chain chain = chains.get(block.placement().lock());
    if (chain != null) {
      chain.held = false;
    }
    addAll(again == null ? List.of() : List.of(again));
  }

  /** The block that a worker with these capabilities should take next. */
  @Nullable Ticket peek(Set<String> capabilities) {
    Waiting best = null;
    for (var entry : readyByNeeds.entrySet()) {
      if (!entry.getValue().isEmpty() && capabilities.containsAll(entry.getKey())) {
        Waiting first = entry.getValue().first();
        best = best == null || ORDER.compare(first, best) < 0 ? first : best;
      }
    }
    return best == null ? null : best.ticket;
  }

  /** Takes the block that {@link #peek} has just given. */
  void take(Ticket peeked) {
    requireNonNull(readyByNeeds.get(peeked.block().placement().needs())).pollFirst();
    size--;
  }

  List<Ticket> removeIf(Predicate<Block> doomed) {
    var removed = new ArrayList<Ticket>();
    for (var ready : readyByNeeds.values()) {
      ready.removeIf(waiting -> doomed.test(waiting.block()) && removed.add(waiting.ticket));
    }
    List<Ticket> holders = List.copyOf(removed);
    for (Chain chain : chains.values()) {
      chain.waiting.values().removeIf(ticket -> doomed.test(ticket.block()) && removed.add(ticket));
    }
    size -= removed.size();
    holders.forEach(ticket -> release(ticket.block(), null));
    return removed;
  }

  private void advance(Chain chain) {
    if (!chain.held && !chain.waiting.isEmpty()) {
      chain.held = true;
      Ticket next = chain.waiting.pollFirstEntry().getValue();
      // A chain is as urgent as all of its blocks together.
      makeReady(next, chain.rank);
      chain.rank -= rankOf(next);
    }
  }

  private void makeReady(Ticket ticket, long rank) {
    readyByNeeds
        .computeIfAbsent(ticket.block().placement().needs(), _ -> new TreeSet<>(ORDER))
        .add(new Waiting(ticket, rank));
  }

  private static long rankOf(Ticket ticket) {
    long expected = ticket.block().placement().expectedMicros();
    return expected == 0 ? UNKNOWN_RANK_MICROS : expected;
  }
}
