package dev.troupe.frontend.runner;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.Props;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.pipeline.reporter.Reporter;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The parent of the supervisor and of every run's actors. A supervisor that fails starts afresh at
 * the same address. It has then forgotten its runs and workers, so the guardian ends them.
 */
final class Guardian {
  sealed interface Command {}

  private record Spawn(Reporter.Run run, Behavior<?> actor, Props props) implements Command {}

  private record Stop(ActorRef<?> child) implements Command {}

  private record Stopped(ActorRef<?> child) implements Command {}

  private record Failed(Throwable fault) implements Command {}

  /** The actors that outlive a run. */
  record Actors(ActorRef<Command> guardian, ActorRef<WorkerSupervisor.Command> supervisor) {
    void spawn(Reporter.Run run, Behavior<?> actor, Props props) {
      guardian.tell(new Spawn(run, actor, props));
    }
  }

  private final ActorContext<Command> context;
  private final Map<ActorRef<?>, Reporter.Run> children = new HashMap<>();

  private Guardian(ActorContext<Command> context) {
    this.context = context;
  }

  static Behavior<Command> create(
      Behavior<WorkerSupervisor.Command> supervisor, CompletableFuture<Actors> started) {
    return Supervision.stopOnFault(
        Behaviors.setup(
            context -> {
              ActorRef<Command> self = context.getSelf();
              var restarting =
                  Supervision.recover(
                      supervisor,
                      fault -> {
                        self.tell(new Failed(fault));
                        return supervisor;
                      });
              started.complete(new Actors(self, context.spawn(restarting, "supervisor")));
              return Behaviors.receiveMessage(new Guardian(context)::receive);
            }),
        started::completeExceptionally);
  }

  /** Never throws, since every later run needs this actor. */
  private Behavior<Command> receive(Command command) {
    try {
      handle(command);
    } catch (Throwable fault) {
      if (command instanceof Spawn spawn) {
        // The actor that is missing may be the reporter, which would have ended the run.
        spawn.run.result().completeExceptionally(fault);
      }
      endRuns(fault);
    }
    return Behaviors.same();
  }

  private void handle(Command command) {
    switch (command) {
      case Spawn(var run, var actor, var props) -> {
        ActorRef<?> child = context.spawnAnonymous(actor, props);
        children.put(child, run);
        context.watchWith(child, new Stopped(child));
      }
      case Stop(var child) -> context.stop(child);
      case Stopped(var child) -> children.remove(child);
      case Failed(var fault) -> endRuns(fault);
    }
  }

  /** A run's actors are stopped only after its reporter has said what happened. */
  private void endRuns(Throwable fault) {
    children.forEach(
        (child, run) -> {
          run.fault().complete(fault);
          context.pipeToSelf(run.result(), (_, _) -> new Stop(child));
        });
  }
}
