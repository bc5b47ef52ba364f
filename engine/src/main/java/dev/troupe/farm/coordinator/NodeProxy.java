package dev.troupe.farm.coordinator;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.farm.link.ClusterMembership;
import dev.troupe.farm.link.ClusterMessage;
import dev.troupe.farm.link.NodeMessage;
import dev.troupe.farm.link.ReliableChannel;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import dev.troupe.model.result.Words;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.Offer;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stands for one node before the supervisor, as one worker for each of its slots. */
final class NodeProxy {
  private static final Logger LOG = LoggerFactory.getLogger(NodeProxy.class);

  /** A lease costs a round trip, so it should hold more work than a local one. */
  private static final long BATCH_MICROS = 400_000;

  private static final int MAX_BATCH = 128;
  private static final int MAX_LOGGED = 500;
  private static final Duration TERM = Duration.ofSeconds(8);

  sealed interface Command {}

  record Dismiss(String reason) implements Command {}

  record RunClosed(String run) implements Command {}

  private record Received(ClusterMessage.Piece piece) implements Command {}

  private record Ordered(WorkerSupervisor.Order order) implements Command {}

  private record Pulse() implements Command {}

  private final String name;
  private final ClusterMessage.Hello hello;
  private final ActorRef<WorkerSupervisor.Command> supervisor;
  private final NodeRegistry registry;
  private final ActorRef<WorkerSupervisor.Order> orders;
  private final ReliableChannel line;

  /** The slots that have not left, by their names as workers. */
  private final Map<String, Integer> slots = new HashMap<>();

  private final Map<Long, Lease> leases = new HashMap<>();
  private final Set<String> runs = new HashSet<>();

  private NodeProxy(
      ActorContext<Command> context,
      String name,
      ClusterMessage.Hello hello,
      ActorRef<WorkerSupervisor.Command> supervisor,
      NodeRegistry registry) {
    this.name = name;
    this.hello = hello;
    this.supervisor = supervisor;
    this.registry = registry;
    orders = context.messageAdapter(WorkerSupervisor.Order.class, Ordered::new);
    line = new ReliableChannel(hello.node()::tell);
    for (int slot = 1; slot <= hello.card().slots(); slot++) {
      slots.put(worker(slot), slot);
    }
    String address = ClusterMembership.describe(hello.node().path().address());
    registry.joined(name, address, hello.card());
    hello
        .node()
        .tell(
            new ClusterMessage.Welcome(
                name, context.messageAdapter(ClusterMessage.Piece.class, Received::new)));
    LOG.info("Node {} joined from {} with {}", name, address, Words.count(slots.size(), "slot"));
  }

  static Behavior<Command> create(
      String name,
      ClusterMessage.Hello hello,
      ActorRef<WorkerSupervisor.Command> supervisor,
      NodeRegistry registry) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> {
                  timers.startTimerWithFixedDelay(new Pulse(), ReliableChannel.PULSE);
                  return Behaviors.receiveMessage(
                      new NodeProxy(context, name, hello, supervisor, registry)::handle);
                }));
  }

  private Behavior<Command> handle(Command command) {
    try {
      switch (command) {
        case Received(var piece) -> hear(line.receive(piece));
        case Ordered(var order) -> pass(order);
        case Pulse _ -> line.pulse();
        case RunClosed(var run) -> {
          if (runs.remove(run)) {
            line.send(new NodeMessage.Forget(run));
          }
        }
        case Dismiss(var reason) -> {
          return close(reason);
        }
      }
      return slots.isEmpty() ? close("it has drained") : Behaviors.same();
    } catch (ReliableChannel.Broken e) {
      return close(e.reason());
    } catch (RuntimeException e) {
      return close("it sent nonsense: " + e);
    }
  }

  private void hear(@Nullable NodeMessage note) throws ReliableChannel.Broken {
    switch (note) {
      case null -> {}
      case NodeMessage.Pulse _ -> {}
      case NodeMessage.Ready(var slot) -> {
        if (slots.containsKey(worker(slot))) {
          release(worker(slot));
          var offer =
              new Offer(
                  worker(slot), hello.card().capabilities(), null, BATCH_MICROS, MAX_BATCH, TERM);
          supervisor.tell(new WorkerSupervisor.Ready(offer, orders));
        }
      }
      case NodeMessage.Report(var report) -> relay(report);
      case NodeMessage.Leave(var slot) -> {
        if (slots.remove(worker(slot)) != null) {
          leave(worker(slot));
          registry.resized(name, slots.size());
        }
      }
      case NodeMessage.Grant _, NodeMessage.Revoke _, NodeMessage.Forget _ ->
          throw new ReliableChannel.Broken("it gave an order");
    }
  }

  /** A node may speak only of its own leases. */
  private void relay(WorkerSupervisor.Report report) {
    Lease lease = leases.get(report.lease());
    if (lease == null) {
      return;
    }
    var progress = new ArrayList<Progress>();
    for (Progress stretch : report.progress()) {
      Ending ending = stretch.ending();
      if (ending != null && ending.kind() == Ending.Kind.BROKEN) {
        bar(lease.run(), ending.detail());
        progress.add(stretch.endedAs(Ending.CANCELLED));
      } else {
        progress.add(stretch);
      }
    }
    var checked =
        new WorkerSupervisor.Report(lease.id(), progress, List.copyOf(report.handedBack()));
    registry.activity().reported(lease.worker(), checked);
    supervisor.tell(checked);
  }

  /**
   * A broken node fails at once and is free again first, so it would draw in a whole run. Its
   * blocks go back to the client, for other nodes or its own cores.
   */
  private void bar(String run, String reason) {
    if (registry.bar(run, name, reason)) {
      LOG.warn("Node {} cannot serve run {}: {}", name, run, Words.line(reason, MAX_LOGGED));
      supervisor.tell(new WorkerSupervisor.Bar(run, Set.copyOf(slots.keySet())));
    }
  }

  private void pass(WorkerSupervisor.Order order) {
    switch (order) {
      case WorkerSupervisor.Grant(var lease) -> {
        Integer slot = slots.get(lease.worker());
        if (slot != null) {
          leases.put(lease.id(), lease);
          runs.add(lease.run());
          registry.activity().granted(name, lease);
          line.send(new NodeMessage.Grant(slot, lease));
        }
      }
      case WorkerSupervisor.Revoke(var id) -> {
        Lease lease = leases.get(id);
        if (lease != null) {
          release(lease.worker());
          line.send(new NodeMessage.Revoke(id));
        }
      }
      case WorkerSupervisor.Dismiss _ -> {}
    }
  }

  private Behavior<Command> close(String reason) {
    LOG.info("Node {} is gone: {}", name, reason);
    // Idle slots go first, or they would be granted what the busy ones give up.
    Set<String> busy = leases.values().stream().map(Lease::worker).collect(Collectors.toSet());
    slots.keySet().stream().sorted(Comparator.comparing(busy::contains)).forEach(this::leave);
    registry.left(name, Words.line(reason, MAX_LOGGED));
    hello.node().tell(new ClusterMessage.Goodbye(reason));
    return Behaviors.stopped();
  }

  private void leave(String worker) {
    release(worker);
    registry.activity().left(worker);
    supervisor.tell(new WorkerSupervisor.Leave(worker));
  }

  private void release(String worker) {
    leases.values().removeIf(lease -> lease.worker().equals(worker));
    registry.activity().released(worker);
  }

  private String worker(int slot) {
    return name + "/" + slot;
  }
}
