package dev.troupe.farm.client;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.farm.api.Api;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import dev.troupe.model.request.FarmUse;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.Offer;
import dev.troupe.pipeline.supervisor.Schedule;
import dev.troupe.pipeline.supervisor.Ticket;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntSupplier;

/**
 * One run on a farm, in virtual time. The client's schedule, its forwarding and the coordinator's
 * schedule are the real ones; the network and the workers are made up.
 */
final class SimulatedFarm {
  private static final String RUN = "run";
  private static final long CLIENT_LATENCY = 5000;
  private static final long NODE_LATENCY = 500;
  private static final long DETECTION_MICROS = 6_000_000;
  private static final long QUEUE_PATIENCE_MICROS = 2_000_000;
  private static final Duration TERM = Duration.ofSeconds(8);

  final Timeline time = new Timeline();
  final List<Progress> delivered = new ArrayList<>();
  final List<SimulatedWorker> nodes = new ArrayList<>();

  private final Map<String, SimulatedWorker> workers = new HashMap<>();
  private final Map<Integer, Long> submittedAt = new HashMap<>();
  private final Function<Block, Long> lengths;
  private final IntSupplier copies;
  private final BiConsumer<SimulatedWorker, Block> began;
  private final Schedule home = new Schedule(new AtHome());
  private final LeaseForwarder forwarding;
  private Schedule coordinator = newCoordinator();
  private int restarts;
  private int ended;

  SimulatedFarm(
      boolean farmOnly,
      Function<Block, Long> lengths,
      IntSupplier copies,
      BiConsumer<SimulatedWorker, Block> began) {
    this.lengths = lengths;
    this.copies = copies;
    this.began = began;
    var use = new FarmUse(null, farmOnly, false, List.of(), List.of(), false);
    forwarding =
        new LeaseForwarder(
            RUN,
            use,
            this::tellHome,
            offer -> time.after(0, () -> home.ready(offer, time.nanos())));
    home.open(RUN, Integer.MAX_VALUE);
    time.every(500_000, this::doChores);
  }

  void run(List<Ticket> tickets) {
    home.submit(RUN, tickets, 0);
    time.runUntil(() -> ended >= tickets.size(), Duration.ofHours(2));
  }

  void addCore() {
    var offer =
        new Offer(
            "core-" + workers.size(),
            Set.of("native", "lune", Block.Placement.LOCAL),
            RUN,
            20_000,
            64,
            Duration.ofDays(1));
    workers.put(
        offer.worker(),
        new SimulatedWorker(
            new SimulatedWorker.Site(time, home, 0, () -> 1, lengths, began), offer));
  }

  void addNodes(int count, Set<String> capabilities) {
    for (int i = 0; i < count; i++) {
      var offer = new Offer("node-" + workers.size(), capabilities, null, 50_000, 128, TERM);
      nodes.add(
          new SimulatedWorker(
              new SimulatedWorker.Site(time, coordinator, NODE_LATENCY, copies, lengths, began),
              offer));
      workers.put(offer.worker(), nodes.getLast());
    }
    announce();
  }

  /** The node falls silent, and is missed a while later. Another then takes its place. */
  void kill(SimulatedWorker node) {
    node.kill();
    time.after(
        DETECTION_MICROS,
        () -> {
          if (nodes.remove(node)) {
            coordinator.leave(node.offer().worker(), time.nanos());
            announce();
            time.after(DETECTION_MICROS, () -> addNodes(1, node.offer().capabilities()));
          }
        });
  }

  void restartCoordinator() {
    restarts++;
    coordinator = newCoordinator();
    submittedAt.clear();
    forwarding.withdraw();
    for (SimulatedWorker node : nodes) {
      node.kill();
      time.after(DETECTION_MICROS, () -> addNodes(1, node.offer().capabilities()));
    }
    nodes.clear();
  }

  private Schedule newCoordinator() {
    var schedule = new Schedule(new AtCoordinator());
    schedule.open(RUN, Integer.MAX_VALUE);
    return schedule;
  }

  private void doChores() {
    coordinator.expire(time.nanos());
    coordinator.abandon(
        RUN,
        block ->
            submittedAt.getOrDefault(block.id(), time.now()) < time.now() - QUEUE_PATIENCE_MICROS,
        Ending.CANCELLED,
        time.nanos());
  }

  private void announce() {
    var counts = new LinkedHashMap<Set<String>, Integer>();
    nodes.forEach(node -> counts.merge(node.offer().capabilities(), 1, Integer::sum));
    var capacity =
        new Api.Capacity(
            counts.entrySet().stream()
                .map(kind -> new Api.Slots(kind.getKey(), kind.getValue()))
                .toList());
    overTheNetwork(() -> forwarding.resize(capacity));
  }

  private void overTheNetwork(Runnable arrival) {
    int sentAfter = restarts;
    time.after(
        CLIENT_LATENCY,
        () -> {
          if (restarts == sentAfter) {
            arrival.run();
          }
        });
  }

  private void tellHome(WorkerSupervisor.Command command) {
    time.after(
        0,
        () -> {
          if (command instanceof WorkerSupervisor.Report(var lease, var progress, var handedBack)) {
            home.report(lease, progress, handedBack, time.nanos());
          } else {
            home.leave(((WorkerSupervisor.Leave) command).worker(), time.nanos());
          }
        });
  }

  private final class AtHome implements Schedule.Effects {
    @Override
    public void grant(Lease lease) {
      SimulatedWorker core = workers.get(lease.worker());
      if (core != null) {
        core.granted(lease);
      } else {
        time.after(0, () -> forward(forwarding.granted(lease)));
      }
    }

    private void forward(List<Ticket> tickets) {
      overTheNetwork(
          () -> {
            for (Ticket ticket : tickets) {
              assertThat(submittedAt.put(ticket.block().id(), time.now()))
                  .as("a block that is out already")
                  .isNull();
            }
            coordinator.submit(RUN, tickets, time.nanos());
          });
    }

    @Override
    public void revoke(Lease lease) {}

    @Override
    public void deliver(String run, List<Progress> progress) {
      delivered.addAll(progress);
      ended += (int) progress.stream().filter(stretch -> stretch.ending() != null).count();
    }
  }

  private final class AtCoordinator implements Schedule.Effects {
    @Override
    public void grant(Lease lease) {
      requireNonNull(workers.get(lease.worker())).granted(lease);
    }

    @Override
    public void revoke(Lease lease) {
      requireNonNull(workers.get(lease.worker())).revoked(lease);
    }

    @Override
    public void deliver(String run, List<Progress> progress) {
      progress.stream()
          .filter(stretch -> stretch.ending() != null)
          .forEach(stretch -> submittedAt.remove(stretch.block()));
      overTheNetwork(() -> forwarding.heard(progress));
    }
  }
}
