package dev.troupe.pipeline.discovery;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The actor that finds one run's specs, off the dispatcher, and then stops. */
public final class Discovery {
  /** What was found, or why the run cannot go on. */
  public record Outcome(@Nullable Discovered discovered, @Nullable Throwable failure) {}

  private Discovery() {}

  public static Behavior<Outcome> create(
      SpecFinder finder, Executor blockingIo, ActorRef<Outcome> planner) {
    return Behaviors.setup(
        context -> {
          context.pipeToSelf(CompletableFuture.supplyAsync(finder::find, blockingIo), Outcome::new);
          return Behaviors.receiveMessage(
              outcome -> {
                planner.tell(outcome);
                return Behaviors.stopped();
              });
        });
  }
}
