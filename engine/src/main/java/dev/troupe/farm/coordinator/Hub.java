package dev.troupe.farm.coordinator;

import static java.util.Objects.requireNonNull;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.receptionist.Receptionist;
import akka.cluster.ClusterEvent;
import akka.cluster.Member;
import akka.cluster.typed.Cluster;
import akka.cluster.typed.Down;
import dev.troupe.farm.api.Api;
import dev.troupe.farm.link.Members;
import dev.troupe.farm.link.Remote;
import dev.troupe.supervisor.WorkerSupervisor;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The coordinator's guardian. It gives each node a desk, and ends that when Akka loses the node.
 */
final class Hub {
  sealed interface Command {}

  /** The hashes of the tokens that nodes may hold from now on. */
  record Admit(Set<String> credentials) implements Command {}

  /** Starts the actor that hears a run's deliveries, and opens the run for it. */
  record OpenRun(String run, Feed feed) implements Command {}

  /** For the supervisor, in order with the opening and closing of runs. */
  record Tell(WorkerSupervisor.Command command) implements Command {}

  record CloseRun(String run) implements Command {}

  private record Greeted(Remote.Hello hello) implements Command {}

  private record Changed(ClusterEvent.ClusterDomainEvent event) implements Command {}

  private record DeskClosed(String name) implements Command {}

  private record Seat(Remote.Hello hello, ActorRef<Desk.Command> desk) {}

  private final ActorContext<Command> context;
  private final Board board;
  private final ActorRef<WorkerSupervisor.Command> supervisor;
  private final Map<String, Seat> seats = new HashMap<>();
  private final Map<String, ActorRef<?>> feeders = new HashMap<>();
  private Set<String> credentials = Set.of();

  private Hub(ActorContext<Command> context, Board board) {
    this.context = context;
    this.board = board;
    supervisor = context.spawn(WorkerSupervisor.create(), "supervisor");
    // If the supervisor fails, so does the hub, and the coordinator starts over.
    context.watch(supervisor);
    context
        .getSystem()
        .receptionist()
        .tell(
            Receptionist.register(
                Remote.COORDINATOR, context.messageAdapter(Remote.Hello.class, Greeted::new)));
    Members.subscribe(context, Changed::new);
  }

  static Behavior<Command> create(Board board) {
    return Behaviors.setup(context -> Behaviors.receiveMessage(new Hub(context, board)::handle));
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
        seats.values().forEach(seat -> seat.desk.tell(new Desk.RunClosed(run)));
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

  private void open(String run, Feed feed) {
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

  private void greet(Remote.Hello hello) {
    Remote.Card card = hello.card();
    if (!credentials.contains(hello.credential())) {
      hello.node().tell(new Remote.Goodbye("its token is not a node's"));
    } else if (!hello.version().equals(Api.VERSION)) {
      hello.node().tell(new Remote.Goodbye("the farm runs Troupe " + Api.VERSION));
    } else if (!Api.NAME.matcher(card.name()).matches()
        || card.slots() < 1
        || card.slots() > Remote.Card.MAX_SLOTS) {
      hello.node().tell(new Remote.Goodbye("its name or its number of slots is not valid"));
    } else {
      String name = card.name();
      for (int i = 2; seats.containsKey(name); i++) {
        name = card.name() + "-" + i;
      }
      ActorRef<Desk.Command> desk =
          context.spawnAnonymous(Desk.create(name, hello, supervisor, board));
      context.watchWith(desk, new DeskClosed(name));
      seats.put(name, new Seat(hello, desk));
    }
  }

  private void dismiss(Member member, String reason) {
    dismiss(hello -> hello.node().path().address().equals(member.address()), reason);
  }

  private void dismiss(Predicate<Remote.Hello> picked, String reason) {
    for (Seat seat : seats.values()) {
      if (picked.test(seat.hello)) {
        seat.desk.tell(new Desk.Dismiss(reason));
      }
    }
  }
}
