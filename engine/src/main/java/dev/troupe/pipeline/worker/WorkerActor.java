package dev.troupe.pipeline.worker;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.PostStop;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.TimerScheduler;
import dev.troupe.input.ToolError;
import dev.troupe.luau.LuauVm;
import dev.troupe.model.block.Ending;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.Offer;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import dev.troupe.project.files.Workspace;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Pulls leases for one {@link Worker} and runs them on a thread. While one runs, it streams the
 * events, which renews the lease, and enforces deadlines from outside.
 */
public final class WorkerActor {
  private static final Duration TICK = Duration.ofMillis(25);

  /** A lease with no news is renewed once in this many ticks. */
  private static final int TICKS_PER_RENEWAL = 20;

  /** A thread that ignores being stopped is given up after this many ticks. */
  private static final int TICKS_TO_STOP = 80;

  public sealed interface Command {}

  /** Finish the block in hand, give back the rest, and stop. */
  public record Retire() implements Command {}

  private record Ordered(WorkerSupervisor.Order order) implements Command {}

  private record Tick() implements Command {}

  private record Worked(LeasedBlocks shift, @Nullable Throwable failure) implements Command {}

  /**
   * What a worker actor works with.
   *
   * @param workspaces gives a run's files by its id; it is called on the worker's thread and may
   *     block
   * @param threads makes platform threads with large stacks
   */
  public record Post(
      ActorRef<WorkerSupervisor.Command> supervisor,
      Function<String, Workspace> workspaces,
      Executor threads) {}

  private final ActorContext<Command> context;
  private final TimerScheduler<Command> timers;
  private final Post post;
  private final Offer offer;
  private final Worker worker;
  private final ActorRef<WorkerSupervisor.Order> orders;
  private @Nullable LeasedBlocks shift;
  private int ticks;
  private int stoppedAtTick = -1;
  private boolean isRetiring;

  private WorkerActor(
      ActorContext<Command> context,
      TimerScheduler<Command> timers,
      Post post,
      Offer offer,
      Worker worker) {
    this.context = context;
    this.timers = timers;
    this.post = post;
    this.offer = offer;
    this.worker = worker;
    orders = context.messageAdapter(WorkerSupervisor.Order.class, Ordered::new);
    post.supervisor.tell(new WorkerSupervisor.Ready(offer, orders));
  }

  /** Threads that suit a {@link Post}. */
  public static ExecutorService threads() {
    return Executors.newCachedThreadPool(
        Thread.ofPlatform()
            .name("troupe-worker-", 1)
            .daemon()
            .stackSize(LuauVm.STACK_BYTES)
            .factory());
  }

  public static Behavior<Command> create(Post post, Offer offer, Worker worker) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> {
                  var actor = new WorkerActor(context, timers, post, offer, worker);
                  return Behaviors.receive(
                      (_, command) -> actor.handle(command),
                      (_, signal) ->
                          signal instanceof PostStop ? actor.stopped() : Behaviors.unhandled());
                }));
  }

  private Behavior<Command> handle(Command command) {
    return switch (command) {
      case Ordered(var order) -> obey(order);
      case Tick _ -> tick();
      case Worked(var ended, var failure) ->
          ended == shift ? finish(ended, failure) : Behaviors.same();
      case Retire _ -> {
        isRetiring = true;
        yield shift == null ? Behaviors.stopped() : Behaviors.same();
      }
    };
  }

  private Behavior<Command> obey(WorkerSupervisor.Order order) {
    switch (order) {
      case WorkerSupervisor.Grant(var lease) -> begin(lease);
      case WorkerSupervisor.Revoke(var lease) -> {
        if (shift != null && shift.lease().id() == lease) {
          shift.cancel();
          stoppedAtTick = ticks;
        }
      }
      case WorkerSupervisor.Dismiss _ -> {
        return Behaviors.stopped();
      }
    }
    return Behaviors.same();
  }

  private void begin(Lease lease) {
    var begun = new LeasedBlocks(lease, () -> post.workspaces.apply(lease.run()));
    shift = begun;
    stoppedAtTick = -1;
    if (!timers.isTimerActive(Tick.class)) {
      timers.startTimerWithFixedDelay(Tick.class, new Tick(), TICK);
    }
    context.pipeToSelf(
        CompletableFuture.runAsync(() -> worker.work(begun), post.threads),
        (_, failure) -> new Worked(begun, failure));
  }

  private Behavior<Command> tick() {
    ticks++;
    if (shift == null) {
      timers.cancel(Tick.class);
      return Behaviors.same();
    }
    if (shift.enforceDeadlines()) {
      stoppedAtTick = ticks;
    }
    var report = shift.drain(isRetiring);
    if (!report.progress().isEmpty()
        || !report.handedBack().isEmpty()
        || ticks % TICKS_PER_RENEWAL == 0) {
      post.supervisor.tell(report);
    }
    return stoppedAtTick >= 0 && ticks - stoppedAtTick > TICKS_TO_STOP
        ? finish(shift, null)
        : Behaviors.same();
  }

  private Behavior<Command> finish(LeasedBlocks ended, @Nullable Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    String reason =
        cause instanceof ToolError error
            ? String.valueOf(error.getMessage())
            : "the worker "
                + offer.worker()
                + (cause == null ? " left a block unfinished" : " failed: " + cause);
    if (cause != null && !(cause instanceof ToolError)) {
      context.getLog().debug(reason, cause);
    }
    post.supervisor.tell(ended.close(Ending.broken(reason), cause != null));
    shift = null;
    if (isRetiring || !worker.isAvailable()) {
      return Behaviors.stopped();
    }
    post.supervisor.tell(new WorkerSupervisor.Ready(offer, orders));
    return Behaviors.same();
  }

  private Behavior<Command> stopped() {
    try {
      if (shift != null) {
        shift.cancel();
      }
    } finally {
      post.supervisor.tell(new WorkerSupervisor.Leave(offer.worker()));
      post.threads.execute(worker::close);
    }
    return Behaviors.same();
  }
}
