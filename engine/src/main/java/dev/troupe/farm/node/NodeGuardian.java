package dev.troupe.farm.node;

import static java.util.Objects.requireNonNull;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.TimerScheduler;
import akka.cluster.ClusterEvent;
import akka.cluster.Member;
import akka.cluster.typed.Cluster;
import akka.cluster.typed.Down;
import dev.troupe.cluster.ClusterMember;
import dev.troupe.farm.api.Api;
import dev.troupe.farm.link.ClusterMembership;
import dev.troupe.farm.link.ClusterMessage;
import dev.troupe.farm.link.NodeMessage;
import dev.troupe.farm.link.ReliableChannel;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import dev.troupe.model.result.Words;
import dev.troupe.pipeline.supervisor.Offer;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import dev.troupe.pipeline.worker.WorkerActor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's guardian, which stands for the coordinator's supervisor before the node's workers. */
final class NodeGuardian {
  private static final Logger LOG = LoggerFactory.getLogger(NodeGuardian.class);
  private static final Duration JOIN_PATIENCE = Duration.ofSeconds(30);

  /** Blocks that are still running this long after a drain began go to other nodes. */
  private static final Duration DRAIN_PATIENCE = Duration.ofSeconds(60);

  sealed interface Command {}

  /** Finish the blocks in hand, and leave. */
  record Drain() implements Command {}

  private record Told(ClusterMessage.ToNode message) implements Command {}

  private record Asked(WorkerSupervisor.Command command) implements Command {}

  private record Changed(ClusterEvent.ClusterDomainEvent event) implements Command {}

  private record Pulse() implements Command {}

  private record GiveUp(String reason) implements Command {}

  private final ActorContext<Command> context;
  private final TimerScheduler<Command> timers;
  private final ClusterMessage.Hello hello;
  private final Slot.Tools tools;
  private final CompletableFuture<String> ended;
  private final Map<Slot, ActorRef<WorkerActor.Command>> slots = new HashMap<>();
  private final Map<Integer, ActorRef<WorkerSupervisor.Order>> orders = new HashMap<>();
  private @Nullable ReliableChannel line;
  private boolean hasGreeted;
  private boolean isDraining;

  private NodeGuardian(
      ActorContext<Command> context,
      TimerScheduler<Command> timers,
      ClusterMessage.Hello hello,
      Slot.Tools tools,
      CompletableFuture<String> ended) {
    this.context = context;
    this.timers = timers;
    this.hello = hello;
    this.tools = tools;
    this.ended = ended;
    ClusterMembership.subscribe(context, Changed::new);
    timers.startSingleTimer(
        GiveUp.class,
        new GiveUp(
            "the cluster did not let it in; check that it and the coordinator can each reach the other's address, and that the coordinator was restarted after any `farm rekey`"),
        JOIN_PATIENCE);
  }

  /** Completes {@code ended} with the reason, once this membership is of no more use. */
  static Behavior<Command> create(
      ClusterMessage.Card card,
      String credential,
      Slot.Tools tools,
      CompletableFuture<String> ended) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> {
                  var hello =
                      new ClusterMessage.Hello(
                          card,
                          Api.VERSION,
                          credential,
                          context.messageAdapter(ClusterMessage.ToNode.class, Told::new));
                  return Behaviors.receiveMessage(
                      new NodeGuardian(context, timers, hello, tools, ended)::handle);
                }));
  }

  private Behavior<Command> handle(Command command) {
    try {
      switch (command) {
        case Told(ClusterMessage.Welcome(var name, var desk)) -> begin(name, desk);
        case Told(ClusterMessage.Piece piece) -> obey(line == null ? null : line.receive(piece));
        case Told(ClusterMessage.Goodbye(var reason)) -> ended.complete(reason);
        case Asked(var asked) -> relay(asked);
        case Changed(ClusterEvent.MemberExited gone)
            when gone.member().hasRole(ClusterMember.COORDINATOR_ROLE) ->
            throw new ReliableChannel.Broken("the coordinator has stopped");
        case Changed(ClusterEvent.MemberEvent event)
            when event.member().hasRole(ClusterMember.COORDINATOR_ROLE) ->
            greet(event.member());
        case Changed _ -> {}
        case Pulse _ -> requireNonNull(line).pulse();
        case Drain _ -> drain();
        case GiveUp(var reason) -> throw new ReliableChannel.Broken(reason);
      }
    } catch (ReliableChannel.Broken e) {
      // There may be nobody to take leave of, and a member that is down does not try.
      var cluster = Cluster.get(context.getSystem());
      cluster.manager().tell(new Down(cluster.selfMember().address()));
      ended.complete(e.reason());
    }
    if (ended.isDone()) {
      slots.values().forEach(context::stop);
      return Behaviors.ignore();
    }
    return Behaviors.same();
  }

  /** Akka's receptionist is no use here, since it has every node gossip with every other. */
  private void greet(Member coordinator) {
    if (!hasGreeted) {
      hasGreeted = true;
      context
          .getSystem()
          .classicSystem()
          .actorSelection(coordinator.address() + "/user/" + ClusterMessage.RECEPTION)
          .tell(hello, akka.actor.ActorRef.noSender());
    }
  }

  private void begin(String name, ActorRef<ClusterMessage.Piece> desk) {
    line = new ReliableChannel(desk::tell);
    timers.cancel(GiveUp.class);
    timers.startTimerWithFixedDelay(new Pulse(), ReliableChannel.PULSE);
    var supervisor = context.messageAdapter(WorkerSupervisor.Command.class, Asked::new);
    for (int number = 1; number <= hello.card().slots(); number++) {
      var slot = new Slot(tools, supervisor);
      // The terms of an offer are the coordinator's to set, so only its name matters here.
      var offer = new Offer(Integer.toString(number), Set.of(), null, 0, 0, Duration.ZERO);
      slots.put(slot, context.spawnAnonymous(WorkerActor.create(slot.post(), offer, slot)));
    }
    LOG.info(
        "Joined the farm as {} with {} for {}",
        name,
        Words.count(slots.size(), "slot"),
        String.join(", ", hello.card().backends()));
  }

  private void obey(@Nullable NodeMessage note) throws ReliableChannel.Broken {
    switch (note) {
      case null -> {}
      case NodeMessage.Pulse _ -> {}
      case NodeMessage.Grant(var slot, var lease) -> {
        var worker = orders.get(slot);
        if (worker != null) {
          worker.tell(new WorkerSupervisor.Grant(lease));
        }
      }
      case NodeMessage.Revoke(var lease) ->
          orders.values().forEach(worker -> worker.tell(new WorkerSupervisor.Revoke(lease)));
      case NodeMessage.Forget(var run) -> {
        List<Slot> all = List.copyOf(slots.keySet());
        tools
            .threads()
            .execute(
                () -> {
                  all.forEach(slot -> slot.forget(run));
                  tools.sandboxes().release(run);
                });
      }
      case NodeMessage.Ready _, NodeMessage.Report _, NodeMessage.Leave _ ->
          throw new ReliableChannel.Broken("the coordinator spoke as a node");
    }
  }

  private void relay(WorkerSupervisor.Command command) {
    ReliableChannel desk = requireNonNull(line);
    if (command instanceof WorkerSupervisor.Ready(var offer, var worker)) {
      orders.put(Integer.valueOf(offer.worker()), worker);
      desk.send(new NodeMessage.Ready(Integer.parseInt(offer.worker())));
    } else if (command instanceof WorkerSupervisor.Report report) {
      desk.send(new NodeMessage.Report(isDraining ? blameless(report) : report));
    } else if (command instanceof WorkerSupervisor.Leave(var worker)) {
      orders.remove(Integer.valueOf(worker));
      desk.send(new NodeMessage.Leave(Integer.parseInt(worker)));
    }
  }

  /**
   * The signal that stops a node may reach its runtimes too, as when the machine shuts down. A
   * block that crashes then is tried elsewhere.
   */
  private static WorkerSupervisor.Report blameless(WorkerSupervisor.Report report) {
    var progress = new ArrayList<Progress>();
    for (Progress stretch : report.progress()) {
      Ending ending = stretch.ending();
      boolean hasCrashed = ending != null && ending.kind() == Ending.Kind.CRASHED;
      progress.add(hasCrashed ? stretch.endedAs(Ending.lost("its node was stopped")) : stretch);
    }
    return new WorkerSupervisor.Report(report.lease(), progress, report.handedBack());
  }

  /** The coordinator says goodbye when the last slot has left, so every result has reached it. */
  private void drain() {
    if (line == null) {
      ended.complete("it was stopped");
      return;
    }
    isDraining = true;
    LOG.info("Draining: finishing the blocks in hand, for up to {} s", DRAIN_PATIENCE.toSeconds());
    slots.values().forEach(worker -> worker.tell(new WorkerActor.Retire()));
    timers.startSingleTimer(
        GiveUp.class, new GiveUp("its blocks took too long to drain"), DRAIN_PATIENCE);
  }
}
