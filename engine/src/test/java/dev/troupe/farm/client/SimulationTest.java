package dev.troupe.farm.client;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Schedule;
import dev.troupe.pipeline.supervisor.Ticket;
import dev.troupe.pipeline.supervisor.Tickets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static final Set<String> NATIVE = Set.of("native");
  private static final Set<String> BOTH = Set.of("native", "lune");

  @Property(tries = 3000, seed = "6")
  void everyBlockEndsOnceWithOneWholeAttemptWhateverGoesWrong(@ForAll long seed) {
    new Trial(new Random(seed), true).run();
  }

  @Property(tries = 500, seed = "7")
  void withoutFaultsEveryBlockRunsOnceAndLocksKeepTheirOrder(@ForAll long seed) {
    var trial = new Trial(new Random(seed), false);
    trial.run();
    assertThat(trial.begun).doesNotHaveDuplicates().hasSameSizeAs(trial.tickets);
    assertThat(
            trial.begun.stream().filter(block -> block.placement().lock() != null).map(Block::id))
        .isSorted();
    assertThat(trial.farm.delivered)
        .allMatch(stretch -> stretch.ending() == null || stretch.ending().equals(Ending.FINISHED));
  }

  @Test
  void aBlockThatKillsItsNodeTakesThreeAndSparesTheBlocksBesideIt() {
    var killed = new ArrayList<SimulatedWorker>();
    var farm = new AtomicReference<SimulatedFarm>();
    farm.set(
        new SimulatedFarm(
            true,
            _ -> 1000L,
            () -> 1,
            (node, block) -> {
              if (block.id() == 40) {
                killed.add(node);
                requireNonNull(farm.get()).kill(node);
              }
            }));
    SimulatedFarm started = requireNonNull(farm.get());
    started.addNodes(6, NATIVE);
    started.run(IntStream.rangeClosed(1, 2000).mapToObj(id -> Tickets.of(id, 1000)).toList());

    // Reports that were in flight die with the node, so the first loss may blame a neighbour.
    assertThat(killed).hasSizeBetween(3, 4);
    assertThat(started.delivered)
        .filteredOn(
            stretch -> stretch.ending() != null && !stretch.ending().equals(Ending.FINISHED))
        .map(Progress::block)
        .containsExactly(40);
  }

  /** Efficiency is the work that was needed, over the time that the nodes had. */
  @Test
  void aThousandNodesStayBusy() {
    double known = efficiency(true, 0);
    double unknown = efficiency(false, 0);
    double failing = efficiency(true, 50);
    String figures =
        "efficiency at 1,000 nodes: %.1f%%; %.1f%% with no history; %.1f%% with 50 nodes killed"
            .formatted(100 * known, 100 * unknown, 100 * failing);

    System.out.println(figures);
    assertThat(known).isGreaterThan(0.95);
    assertThat(unknown).isGreaterThan(0.7);
    assertThat(failing).isGreaterThan(0.85);
  }

  /** 50,000 blocks of log-normal length, with a median of half a second and at most 10 s. */
  private static double efficiency(boolean hasHistory, int kills) {
    var random = new Random(1000);
    long[] lengths =
        random
            .doubles(50_000)
            .mapToLong(_ -> (long) Math.min(500_000 * Math.exp(random.nextGaussian()), 10_000_000))
            .toArray();
    var farm = new SimulatedFarm(true, block -> lengths[block.id()], () -> 1, (_, _) -> {});
    farm.addNodes(1000, NATIVE);
    for (SimulatedWorker victim : farm.nodes.subList(0, kills)) {
      farm.time.after(random.nextLong(20_000_000), () -> farm.kill(victim));
    }
    // A block's last timing is only a guide to its next.
    farm.run(
        IntStream.range(0, lengths.length)
            .mapToObj(
                id ->
                    Tickets.of(
                        id, hasHistory ? (long) (lengths[id] * random.nextDouble(0.8, 1.25)) : 0))
            .toList());
    return Arrays.stream(lengths).sum() / (1000.0 * farm.time.now());
  }

  /** A random plan on a random farm. */
  private static final class Trial {
    final Random random;
    final boolean hasFaults;
    final List<Ticket> tickets = new ArrayList<>();
    final List<Block> begun = new ArrayList<>();
    final IdentityHashMap<Block, Long> lengths = new IdentityHashMap<>();
    final SimulatedFarm farm;

    Trial(Random random, boolean hasFaults) {
      this.random = random;
      this.hasFaults = hasFaults;
      int cores = random.nextInt(3);
      farm =
          new SimulatedFarm(
              cores == 0, block -> requireNonNull(lengths.get(block)), this::copies, this::began);
      IntStream.range(0, cores).forEach(_ -> farm.addCore());
      farm.addNodes(1 + random.nextInt(3), BOTH);
      farm.addNodes(random.nextInt(5), NATIVE);
      for (int id = 1, count = 1 + random.nextInt(60); id <= count; id++) {
        long length = (long) Math.pow(10, random.nextDouble(2, 7));
        String[] home =
            cores > 0 && random.nextInt(10) == 0
                ? new String[] {Block.Placement.LOCAL}
                : new String[0];
        tickets.add(
            Tickets.of(
                id,
                random.nextBoolean() ? length : 0,
                random.nextInt(4) == 0 ? Backend.LUNE : Backend.NATIVE,
                random.nextInt(6) == 0 ? "lock" : null,
                home));
        lengths.put(tickets.getLast().block(), length);
      }
      for (int faults = hasFaults ? random.nextInt(8) : 0; faults > 0; faults--) {
        farm.time.after((long) Math.pow(10, random.nextDouble(3, 7.5)), this::fault);
      }
    }

    void run() {
      farm.run(tickets);
      var byBlock = farm.delivered.stream().collect(Collectors.groupingBy(Progress::block));
      assertThat(byBlock).hasSameSizeAs(tickets);
      byBlock.values().forEach(Trial::checkAccount);
    }

    private static void checkAccount(List<Progress> account) {
      Progress last = account.getLast();
      assertThat(account.stream().filter(stretch -> stretch.ending() != null))
          .containsExactly(last);
      assertThat(account.stream().map(Progress::attempt)).isSorted();
      if (Ending.FINISHED.equals(last.ending())) {
        assertThat(
                account.stream()
                    .filter(stretch -> stretch.attempt() == last.attempt())
                    .flatMap(stretch -> stretch.events().stream()))
            .isEqualTo(
                IntStream.range(0, SimulatedWorker.EVENTS)
                    .mapToObj(event -> new Event.Printed(Integer.toString(event)))
                    .toList());
      } else {
        assertThat(last.attempt())
            .as("attempts before giving up")
            .isGreaterThan(Schedule.MAX_REQUEUES);
        assertThat(requireNonNull(last.ending()).kind()).isIn(Ending.Kind.BROKEN, Ending.Kind.LOST);
      }
    }

    private int copies() {
      int roll = hasFaults ? random.nextInt(40) : -1;
      return roll == 0 ? 0 : roll == 1 ? 2 : 1;
    }

    private void began(SimulatedWorker worker, Block block) {
      begun.add(block);
      assertThat(worker.offer().capabilities().containsAll(block.placement().needs())).isTrue();
    }

    private void fault() {
      int kind = farm.nodes.isEmpty() ? 0 : random.nextInt(6);
      switch (kind) {
        case 0 -> farm.addNodes(1, NATIVE);
        case 1 -> farm.restartCoordinator();
        case 2, 3 -> farm.kill(farm.nodes.get(random.nextInt(farm.nodes.size())));
        default ->
            farm.nodes.get(random.nextInt(farm.nodes.size())).freeze(random.nextLong(20_000_000));
      }
    }
  }
}
