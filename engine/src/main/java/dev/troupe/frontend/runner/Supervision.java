package dev.troupe.frontend.runner;

import akka.actor.typed.Behavior;
import akka.actor.typed.BehaviorInterceptor;
import akka.actor.typed.Signal;
import akka.actor.typed.TypedActorContext;
import akka.actor.typed.javadsl.Behaviors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Decides what follows when an actor throws. Akka's own supervision will not do: it takes a {@link
 * StackOverflowError} or a {@link LinkageError} as fatal to the process, and so to every run in it.
 */
final class Supervision<T> extends BehaviorInterceptor<T, T> {
  private final Function<Throwable, Behavior<T>> recovery;

  @SuppressWarnings("unchecked") // Every message is intercepted, whatever its type.
  private Supervision(Function<Throwable, Behavior<T>> recovery) {
    super((Class<T>) Object.class);
    this.recovery = recovery;
  }

  /**
   * The actor goes on as the behavior that {@code recovery} returns, supervised in the same way.
   */
  static <T> Behavior<T> recover(Behavior<T> actor, Function<Throwable, Behavior<T>> recovery) {
    return Behaviors.intercept(() -> new Supervision<>(recovery), actor);
  }

  /** The actor stops, and cleans up as at any other stop, once {@code onFault} has heard why. */
  static <T> Behavior<T> stopOnFault(Behavior<T> actor, Consumer<Throwable> onFault) {
    return recover(
        actor,
        fault -> {
          onFault.accept(fault);
          return Behaviors.stopped();
        });
  }

  @Override
  public Behavior<T> aroundStart(TypedActorContext<T> context, PreStartTarget<T> target) {
    return attempt(() -> target.start(context));
  }

  @Override
  public Behavior<T> aroundReceive(
      TypedActorContext<T> context, T message, ReceiveTarget<T> target) {
    return attempt(() -> target.apply(context, message));
  }

  @Override
  public Behavior<T> aroundSignal(
      TypedActorContext<T> context, Signal signal, SignalTarget<T> target) {
    return attempt(() -> target.apply(context, signal));
  }

  private Behavior<T> attempt(Supplier<Behavior<T>> step) {
    try {
      return step.get();
    } catch (Throwable fault) {
      return recovery.apply(fault);
    }
  }
}
