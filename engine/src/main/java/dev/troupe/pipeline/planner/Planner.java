package dev.troupe.pipeline.planner;

import static java.util.Objects.requireNonNull;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.model.plan.Plan;
import dev.troupe.pipeline.discovery.Discovered;
import dev.troupe.pipeline.discovery.Discovery;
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

  /** Passes on a plan that is already made. */
  public static Behavior<Command> of(
      Plan plan, ActorRef<Outcome> reporter, Consumer<Plan> dispatch) {
    return Behaviors.setup(_ -> passOn(new Outcome(plan, null), reporter, dispatch));
  }

  private static Behavior<Command> passOn(
      Outcome outcome, ActorRef<Outcome> reporter, Consumer<Plan> dispatch) {
    reporter.tell(outcome);
    if (outcome.plan != null) {
      dispatch.accept(outcome.plan);
    }
    return Behaviors.stopped();
  }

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
                    case Outcome outcome -> passOn(outcome, reporter, dispatch);
                  });
        });
  }
}
