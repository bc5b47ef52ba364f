package dev.troupe.farm.client;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Ending;
import dev.troupe.model.request.FarmUse;
import dev.troupe.pipeline.supervisor.Ticket;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import dev.troupe.pipeline.worker.WorkerGroup;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The actor that makes a farm's slots into workers of one run. */
final class FarmWorkers {
  private static final Duration TICK = Duration.ofMillis(200);

  sealed interface Command {}

  /** This machine will run no blocks of a backend. */
  record NotHere(Backend backend, String reason) implements Command {}

  private record Told(FarmSession.News news) implements Command {}

  private record Ordered(WorkerSupervisor.Order order) implements Command {}

  private record Tick() implements Command {}

  private record Over() implements Command {}

  private final WorkerGroup.Run run;
  private final FarmUse use;
  private final UnrunnableBlocks unrunnable;
  private final LeaseForwarder forwarding;
  private final ActorRef<WorkerSupervisor.Command> supervisor;
  private @Nullable Outbox outbox;
  private boolean isAway;

  private FarmWorkers(
      ActorContext<Command> context,
      WorkerGroup.Run run,
      FarmUse use,
      UnrunnableBlocks unrunnable) {
    this.run = run;
    this.use = use;
    this.unrunnable = unrunnable;
    supervisor = run.post().supervisor();
    var orders = context.messageAdapter(WorkerSupervisor.Order.class, Ordered::new);
    forwarding =
        new LeaseForwarder(
            run.id(),
            use,
            supervisor::tell,
            offer -> supervisor.tell(new WorkerSupervisor.Ready(offer, orders)));
  }

  static Behavior<Command> create(
      WorkerGroup.Run run,
      FarmUse use,
      FarmSession session,
      UnrunnableBlocks unrunnable,
      CompletableFuture<ActorRef<Command>> started) {
    if (!use.only()) {
      unrunnable
          .shortfalls()
          .forEach(shortfall -> run.notes().accept(shortfall + "; this machine runs them"));
    }
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> {
                  ActorRef<Command> self = context.getSelf();
                  started.complete(self);
                  session.start(news -> self.tell(new Told(news)));
                  context.pipeToSelf(run.over(), (_, _) -> new Over());
                  timers.startTimerWithFixedDelay(new Tick(), TICK);
                  return Behaviors.receiveMessage(
                      new FarmWorkers(context, run, use, unrunnable)::handle);
                }));
  }

  private Behavior<Command> handle(Command command) {
    switch (command) {
      case Told(var news) -> hear(news);
      case Ordered(WorkerSupervisor.Grant(var lease)) -> {
        List<Ticket> tickets = forwarding.granted(lease);
        if (outbox != null) {
          outbox.add(tickets);
        }
      }
      // The supervisor revokes or dismisses only when the run or the slot is over.
      case Ordered _ -> {}
      case NotHere(var backend, var reason) -> unrunnable.notHere(backend, reason);
      case Tick _ ->
          unrunnable
              .hopeless(System.nanoTime())
              .forEach(
                  (needs, reason) ->
                      supervisor.tell(
                          new WorkerSupervisor.Abandon(
                              run.id(),
                              block -> block.placement().needs().equals(needs),
                              Ending.broken(reason))));
      case Over _ -> {
        return Behaviors.stopped();
      }
    }
    return Behaviors.same();
  }

  private void hear(FarmSession.News news) {
    switch (news) {
      case FarmSession.Opened(var opened) -> {
        outbox = opened;
        if (isAway) {
          run.notes().accept("the farm is back");
        }
        isAway = false;
      }
      case FarmSession.Heard(var update) -> {
        if (update.capacity() != null) {
          unrunnable.offered(update.capacity(), System.nanoTime());
          forwarding.resize(update.capacity());
        }
        if (update.trouble() != null) {
          unrunnable.troubled(update.trouble(), System.nanoTime());
          run.notes().accept(update.trouble());
        }
        forwarding.heard(update.progress());
      }
      case FarmSession.Lost(var reason, var forGood) -> {
        outbox = null;
        forwarding.withdraw();
        unrunnable.lost(reason, forGood, System.nanoTime());
        if (!isAway && !(use.only() && forGood)) {
          run.notes()
              .accept(reason + (use.only() ? "; trying again" : "; going on with this machine"));
        }
        isAway = true;
      }
    }
  }
}
