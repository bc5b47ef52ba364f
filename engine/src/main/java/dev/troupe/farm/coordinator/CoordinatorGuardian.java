package dev.troupe.farm.coordinator;

import static java.util.Objects.requireNonNull;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.cluster.ClusterEvent;
import akka.cluster.Member;
import akka.cluster.typed.Cluster;
import akka.cluster.typed.Down;
import dev.troupe.farm.api.Api;
import dev.troupe.farm.link.ClusterMembership;
import dev.troupe.farm.link.ClusterMessage;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The coordinator's guardian. It gives each node a proxy, and ends that when Akka loses the node.
 */
final class CoordinatorGuardian {
  sealed interface Command {}

  /** The hashes of the tokens that nodes may hold from now on. */
  record Admit(Set<String> credentials) implements Command {}

  /** Starts the actor that hears a run's deliveries, and opens the run for it. */
  record OpenRun(String run, RunFeed feed) implements Command {}

  /** For the supervisor, in order with the opening and closing of runs. */
  record Tell(WorkerSupervisor.Command command) implements Command {}

  record CloseRun(String run) implements Command {}

  private record Greeted(ClusterMessage.Hello hello) implements Command {}

  private record Changed(ClusterEvent.ClusterDomainEvent event) implements Command {}

  private record DeskClosed(String name) implements Command {}

  private record Seat(ClusterMessage.Hello hello, ActorRef<NodeProxy.Command> desk) {}

  private final ActorContext<Command> context;
  private final NodeRegistry registry;
  private final ActorRef<WorkerSupervisor.Command> supervisor;
  private final Map<String, Seat> seats = new HashMap<>();
  private final Map<String, ActorRef<?>> feeders = new HashMap<>();
  private Set<String> credentials = Set.of();

  private CoordinatorGuardian(ActorContext<Command> context, NodeRegistry registry) {
    this.context = context;
    this.registry = registry;
    supervisor = context.spawn(WorkerSupervisor.create(), "supervisor");
    // If the supervisor fails, so does the hub, and the coordinator starts over.
    context.watch(supervisor);
    ActorRef<Command> self = context.getSelf();
    context.spawn(
        Behaviors.receive(ClusterMessage.Hello.class)
            .onAnyMessage(
                hello -> {
                  self.tell(new Greeted(hello));
                  return Behaviors.same();
                })
            .build(),
        ClusterMessage.RECEPTION);
    ClusterMembership.subscribe(context, Changed::new);
  }

  static Behavior<Command> create(NodeRegistry registry) {
    return Behaviors.setup(
        context -> Behaviors.receiveMessage(new CoordinatorGuardian(context, registry)::handle));
  }

  private Behavior<Command> handle(Command command) {
    switch (command) {
      case Admit(var valid) -> {
        credentials = valid;
        dismiss(hello -> !valid.contains(hello.credential()), "its token was revoked");
      }
      case OpenRun(var run, var feed) -> open(run, feed);
      case CloseRun(var run) -> {
        supervisor.tell(new WorkerSupervisor.Close(run));
        context.stop(requireNonNull(feeders.remove(run)));
        seats.values().forEach(seat -> seat.desk.tell(new NodeProxy.RunClosed(run)));
      }
      case Tell(var order) -> supervisor.tell(order);
      case Greeted(var hello) -> greet(hello);
      case Changed(ClusterEvent.UnreachableMember lost) -> {
        dismiss(lost.member(), "it is unreachable");
        // Nodes can do nothing without the coordinator, so there is no second half to agree with.
        Cluster.get(context.getSystem()).manager().tell(new Down(lost.member().address()));
      }
      case Changed(ClusterEvent.MemberRemoved gone) ->
          dismiss(gone.member(), "it left the cluster");
      case Changed _ -> {}
      case DeskClosed(var name) -> seats.remove(name);
    }
    return Behaviors.same();
  }

  private void open(String run, RunFeed feed) {
    ActorRef<WorkerSupervisor.Delivery> feeder =
        context.spawnAnonymous(
            Behaviors.receiveMessage(
                delivery -> {
                  feed.publish(null, null, delivery.progress());
                  return Behaviors.same();
                }));
    feeders.put(run, feeder);
    supervisor.tell(new WorkerSupervisor.Open(run, Integer.MAX_VALUE, feeder));
  }

  private void greet(ClusterMessage.Hello hello) {
    ClusterMessage.Card card = hello.card();
    if (!credentials.contains(hello.credential())) {
      hello.node().tell(new ClusterMessage.Goodbye("its token is not a node's"));
    } else if (!hello.version().equals(Api.VERSION)) {
      hello.node().tell(new ClusterMessage.Goodbye("the farm runs Troupe " + Api.VERSION));
    } else if (!Api.NAME.matcher(card.name()).matches()
        || card.slots() < 1
        || card.slots() > ClusterMessage.Card.MAX_SLOTS) {
      hello.node().tell(new ClusterMessage.Goodbye("its name or its number of slots is not valid"));
    } else {
      String name = card.name();
      for (int i = 2; seats.containsKey(name); i++) {
        name = card.name() + "-" + i;
      }
      ActorRef<NodeProxy.Command> desk =
          context.spawnAnonymous(NodeProxy.create(name, hello, supervisor, registry));
      context.watchWith(desk, new DeskClosed(name));
      seats.put(name, new Seat(hello, desk));
    }
  }

  private void dismiss(Member member, String reason) {
    dismiss(hello -> hello.node().path().address().equals(member.address()), reason);
  }

  private void dismiss(Predicate<ClusterMessage.Hello> picked, String reason) {
    for (Seat seat : seats.values()) {
      if (picked.test(seat.hello)) {
        seat.desk.tell(new NodeProxy.Dismiss(reason));
      }
    }
  }
}
