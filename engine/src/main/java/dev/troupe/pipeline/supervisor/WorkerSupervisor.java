package dev.troupe.pipeline.supervisor;

import static java.util.Objects.requireNonNull;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.TimerScheduler;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The actor around a {@link Schedule}. Workers pull from it, and each run's reporter hears from it.
 */
public final class WorkerSupervisor implements Schedule.Effects {
  private static final Duration EXPIRY_CHECK = Duration.ofMillis(500);

  public sealed interface Command {}

  /** Starts a run. At most {@code maxLeases} local workers serve it at once. */
  public record Open(String run, int maxLeases, ActorRef<Delivery> reporter) implements Command {}

  public record Submit(String run, List<Ticket> tickets) implements Command {}

  /** Ends the waiting blocks that {@code doomed}, a pure function, picks. */
  public record Abandon(String run, Predicate<Block> doomed, Ending ending) implements Command {
    /** For the blocks that need {@code capability}, which no worker will ever offer. */
    public Abandon(String run, String capability, Ending ending) {
      this(run, block -> block.placement().needs().contains(capability), ending);
    }
  }

  /** Cancels what is left of a run, and dismisses the workers that served only it. */
  public record Close(String run) implements Command {}

  /** Keeps a run's blocks from workers that have shown that they cannot run them. */
  public record Bar(String run, Set<String> workers) implements Command {}

  /** Asks for one lease. */
  public record Ready(Offer offer, ActorRef<Order> worker) implements Command {}

  /** Renews a lease, with any news and the ids of blocks that the worker will not start. */
  public record Report(long lease, List<Progress> progress, List<Integer> handedBack)
      implements Command {}

  /** The worker will take no more leases, and gives up the one it holds. */
  public record Leave(String worker) implements Command {}

  private record CheckLeases() implements Command {}

  /** What a worker is told. */
  public sealed interface Order {}

  public record Grant(Lease lease) implements Order {}

  public record Revoke(long lease) implements Order {}

  public record Dismiss() implements Order {}

  /** News for a run's reporter, in order within each block. */
  public record Delivery(List<Progress> progress) {}

  private final TimerScheduler<Command> timers;
  private final Schedule schedule = new Schedule(this);
  private final Map<String, ActorRef<Delivery>> reporters = new HashMap<>();
  private final Map<String, Ready> workers = new HashMap<>();

  private WorkerSupervisor(TimerScheduler<Command> timers) {
    this.timers = timers;
  }

  public static Behavior<Command> create() {
    return Behaviors.withTimers(
        timers -> Behaviors.receiveMessage(new WorkerSupervisor(timers)::handle));
  }

  private Behavior<Command> handle(Command command) {
    long now = System.nanoTime();
    switch (command) {
      case Open(var run, var maxLeases, var reporter) -> {
        if (reporters.isEmpty()) {
          timers.startTimerWithFixedDelay(new CheckLeases(), EXPIRY_CHECK);
        }
        reporters.put(run, reporter);
        schedule.open(run, maxLeases);
      }
      case Submit(var run, var tickets) -> schedule.submit(run, tickets, now);
      case Abandon(var run, var doomed, var ending) -> schedule.abandon(run, doomed, ending, now);
      case Bar(var run, var barred) -> schedule.bar(run, barred);
      case Close(var run) -> close(run);
      case Ready ready -> {
        if (ready.offer.run() == null || reporters.containsKey(ready.offer.run())) {
          workers.put(ready.offer.worker(), ready);
          schedule.ready(ready.offer, now);
        } else {
          ready.worker.tell(new Dismiss());
        }
      }
      case Report(var lease, var progress, var handedBack) ->
          schedule.report(lease, progress, handedBack, now);
      case Leave(var worker) -> {
        schedule.leave(worker, now);
        workers.remove(worker);
      }
      case CheckLeases _ -> schedule.expire(now);
    }
    return Behaviors.same();
  }

  private void close(String run) {
    schedule.close(run);
    reporters.remove(run);
    for (Ready ready : List.copyOf(workers.values())) {
      if (run.equals(ready.offer.run())) {
        ready.worker.tell(new Dismiss());
        workers.remove(ready.offer.worker());
      }
    }
    if (reporters.isEmpty()) {
      timers.cancelAll();
    }
  }

  @Override
  public void grant(Lease lease) {
    requireNonNull(workers.get(lease.worker())).worker.tell(new Grant(lease));
  }

  @Override
  public void revoke(Lease lease) {
    requireNonNull(workers.get(lease.worker())).worker.tell(new Revoke(lease.id()));
  }

  @Override
  public void deliver(String run, List<Progress> progress) {
    requireNonNull(reporters.get(run)).tell(new Delivery(progress));
  }
}
