package dev.troupe.planner;

import static java.util.Objects.requireNonNull;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.discovery.Discovered;
import dev.troupe.discovery.Discovery;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The actor that plans one run, off the dispatcher, passes the plan on, and then stops. */
public final class Planner {
  public sealed interface Command {}

  /** Discovery's outcome. */
  public record Found(Discovery.Outcome outcome) implements Command {}

  /** The plan, or why the run cannot go on. */
  public record Outcome(@Nullable Plan plan, @Nullable Throwable failure) implements Command {}

  private Planner() {}

  /**
   * Starts the run's {@code discovery} as a child. The reporter hears the outcome before {@code
   * dispatch}, which must not block, gives the plan to the supervisor.
   */
  public static Behavior<Command> create(
      Function<ActorRef<Discovery.Outcome>, Behavior<Discovery.Outcome>> discovery,
      Planning planning,
      Executor blockingIo,
      ActorRef<Outcome> reporter,
      Consumer<Plan> dispatch) {
    return Behaviors.setup(
        context -> {
          context.spawn(
              discovery.apply(context.messageAdapter(Discovery.Outcome.class, Found::new)),
              "discovery");
          return Behaviors.receiveMessage(
              command ->
                  switch (command) {
                    case Found(var found) -> {
                      Discovered specs = found.discovered();
                      var plan =
                          specs == null
                              ? CompletableFuture.<Plan>failedFuture(
                                  requireNonNull(found.failure()))
                              : CompletableFuture.supplyAsync(
                                  () -> planning.plan(specs), blockingIo);
                      context.pipeToSelf(plan, Outcome::new);
                      yield Behaviors.same();
                    }
                    case Outcome outcome -> {
                      reporter.tell(outcome);
                      if (outcome.plan != null) {
                        dispatch.accept(outcome.plan);
                      }
                      yield Behaviors.stopped();
                    }
                  });
        });
  }
}
