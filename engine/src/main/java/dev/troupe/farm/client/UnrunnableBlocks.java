package dev.troupe.farm.client;

import static java.util.Objects.requireNonNull;

import dev.troupe.farm.api.Api;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Block;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides when to stop waiting for blocks that neither this machine nor any node can run. */
final class UnrunnableBlocks {
  /** For a node that is joining just as the run starts. */
  private static final Duration FIRST_PATIENCE = Duration.ofSeconds(3);

  /** For a farm with no nodes at all, which may have only just started. */
  private static final Duration EMPTY_PATIENCE = Duration.ofSeconds(15);

  /** For a node or a coordinator that is restarting. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** One block for each different set of needs. */
  private final Map<Set<String>, Block> kinds = new LinkedHashMap<>();

  /** For the needs that no node meets, when to give up; in nanoseconds. */
  private final Map<Set<String>, Long> deadlines = new HashMap<>();

  private final Map<Backend, String> notHere = new EnumMap<>(Backend.class);
  private final List<String> labels;
  private @Nullable String outage;
  private @Nullable String trouble;

  UnrunnableBlocks(List<Block> blocks, List<String> labels, Api.Capacity capacity, long now) {
    this.labels = labels;
    blocks.forEach(block -> kinds.putIfAbsent(block.placement().needs(), block));
    review(
        capacity, now + (capacity.slots().isEmpty() ? EMPTY_PATIENCE : FIRST_PATIENCE).toNanos());
  }

  void notHere(Backend backend, String reason) {
    notHere.put(backend, reason);
  }

  void offered(Api.Capacity capacity, long now) {
    if (outage != null) {
      // The nodes of a coordinator that has just come back need time of their own to rejoin.
      deadlines.clear();
    }
    outage = null;
    review(capacity, now + PATIENCE.toNanos());
  }

  /** A node has been left out for good, so there is no restart to wait for. */
  void troubled(String reason, long now) {
    trouble = reason;
    deadlines.replaceAll((_, _) -> now);
  }

  void lost(String reason, boolean forGood, long now) {
    outage = reason;
    if (forGood) {
      deadlines.clear();
    }
    review(Api.Capacity.NONE, forGood ? now : now + PATIENCE.toNanos());
  }

  /** What the farm lacks for the blocks that could go to it. */
  List<String> shortfalls() {
    return kinds.keySet().stream()
        .filter(needs -> !staysHome(needs) && deadlines.containsKey(needs))
        .map(this::shortfall)
        .toList();
  }

  /** The needs to give up on, with the reason for each. */
  Map<Set<String>, String> hopeless(long now) {
    var reasons = new HashMap<Set<String>, String>();
    kinds.forEach(
        (needs, block) -> {
          String here = notHere.get(block.recipe().backend());
          Long deadline = deadlines.get(needs);
          if (here != null && staysHome(needs)) {
            reasons.put(
                needs, block.label() + " cannot go to the farm" + remedy(block) + ", and " + here);
          } else if (here != null && deadline != null && now - deadline >= 0) {
            String there = outage != null ? outage : trouble != null ? trouble : shortfall(needs);
            reasons.put(needs, there + ", and " + here);
          }
        });
    return reasons;
  }

  private void review(Api.Capacity capacity, long deadline) {
    for (Set<String> needs : kinds.keySet()) {
      if (capacity.slots().stream().anyMatch(slots -> meets(slots, needs))) {
        deadlines.remove(needs);
      } else {
        deadlines.putIfAbsent(needs, deadline);
      }
    }
  }

  private boolean meets(Api.Slots slots, Set<String> needs) {
    return slots.count() > 0
        && slots.capabilities().containsAll(needs)
        && labels.stream().map(Api::label).allMatch(slots.capabilities()::contains);
  }

  private String shortfall(Set<String> needs) {
    Backend backend = requireNonNull(kinds.get(needs)).recipe().backend();
    String flags =
        (backend == Backend.NATIVE ? "" : " --allow " + backend)
            + labels.stream().map(label -> " --label " + label).collect(Collectors.joining());
    return "no node of the farm takes "
        + backend
        + " blocks (start one with `troupe farm join node.toml"
        + flags
        + "`)";
  }

  private static String remedy(Block block) {
    return block.recipe().backend().isRuntime()
        ? " until suite \"%s\" lists its inputs, since it can use files, the network or processes"
            .formatted(block.recipe().suite())
        : " as a " + block.recipe().backend() + " block";
  }

  private static boolean staysHome(Set<String> needs) {
    return needs.contains(Block.Placement.LOCAL);
  }
}
