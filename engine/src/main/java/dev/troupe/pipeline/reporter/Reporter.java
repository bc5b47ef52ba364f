package dev.troupe.pipeline.reporter;

import static java.util.Objects.requireNonNull;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.framework.Frameworks;
import dev.troupe.input.InternalFault;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Progress;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.Counts;
import dev.troupe.model.result.Listeners;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.SnapshotCounts;
import dev.troupe.pipeline.planner.Planner;
import dev.troupe.pipeline.supervisor.Ticket;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.history.HistoryStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The actor that owns one run: it starts the planner, hears the supervisor, and completes the
 * result. It writes reports and files, so it must have a thread of its own.
 */
public final class Reporter {
  private static final Duration TICK = Duration.ofMillis(100);

  public sealed interface Command {}

  private record Interrupted() implements Command {}

  private record Planned(Planner.Outcome outcome) implements Command {}

  private record Delivered(WorkerSupervisor.Delivery delivery) implements Command {}

  private record Tick() implements Command {}

  /**
   * One run.
   *
   * @param notes from the backends, on any thread
   * @param interrupt completes to cancel the run
   * @param fault completed by any part of the run that fails unexpectedly, to end it as an error
   * @param result completed by the reporter, or exceptionally if the reporter itself fails
   */
  public record Run(
      String id,
      RunRequest request,
      Workspace workspace,
      List<RunListener> listeners,
      Queue<String> notes,
      CompletableFuture<?> interrupt,
      CompletableFuture<Throwable> fault,
      CompletableFuture<RunResult> result) {}

  private final Run run;
  private final ActorRef<WorkerSupervisor.Command> supervisor;
  private final HistoryStore histories;
  private final Frameworks frameworks;
  private final RunListener listener;
  private final HeapGuard heap;
  private final long began = System.nanoTime();
  private @Nullable Ledger ledger;
  private boolean interrupted;

  private Reporter(
      Run run,
      ActorRef<WorkerSupervisor.Command> supervisor,
      HistoryStore histories,
      Frameworks frameworks) {
    this.frameworks = frameworks;
    this.run = run;
    this.supervisor = supervisor;
    this.histories = histories;
    listener = new Listeners(run.listeners);
    heap = new HeapGuard(run);
  }

  /** {@code planner} makes the child that tells the given actor the plan, and then submits it. */
  public static Behavior<Command> create(
      Run run,
      ActorRef<WorkerSupervisor.Command> supervisor,
      HistoryStore histories,
      Frameworks frameworks,
      Function<ActorRef<Planner.Outcome>, Behavior<?>> planner) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(
                timers -> {
                  int workers = run.request.workers();
                  supervisor.tell(
                      new WorkerSupervisor.Open(
                          run.id,
                          workers > 0 ? workers : Integer.MAX_VALUE,
                          context.messageAdapter(WorkerSupervisor.Delivery.class, Delivered::new)));
                  var _ =
                      run.result.whenComplete(
                          (_, _) -> supervisor.tell(new WorkerSupervisor.Close(run.id)));
                  context.spawn(
                      planner.apply(context.messageAdapter(Planner.Outcome.class, Planned::new)),
                      "planner");
                  context.pipeToSelf(run.interrupt, (_, _) -> new Interrupted());
                  timers.startTimerWithFixedDelay(new Tick(), TICK);
                  return Behaviors.receiveMessage(
                      new Reporter(run, supervisor, histories, frameworks)::receive);
                }));
  }

  private Behavior<Command> receive(Command command) {
    HeapGuard.check();
    // Ticks keep coming, so a fault is seen even if it silenced everything else.
    RunResult result = run.fault.isDone() ? faulted(run.fault.join()) : handle(command);
    if (result == null) {
      return Behaviors.same();
    }
    listener.finished(result);
    run.result.complete(result);
    return Behaviors.stopped();
  }

  /** Keeps what is known of the run's tests, and cancels the rest. */
  private RunResult faulted(Throwable fault) {
    var errors = List.of(messageOf(fault));
    // Reporting what filled the heap would take more of it.
    if (ledger == null || heap.hasEndedRun()) {
      return unplanned(errors);
    }
    RunResult known = conclude(ledger);
    return new RunResult(
        known.blocks(),
        known.counts(),
        known.snapshots(),
        null,
        known.notes(),
        List.of(),
        errors,
        false,
        known.duration());
  }

  /** Returns the result once there is one. */
  private @Nullable RunResult handle(Command command) {
    long now = System.nanoTime();
    while (!run.notes.isEmpty()) {
      listener.noted(run.notes.remove());
    }
    switch (command) {
      case Planned(var outcome) -> {
        if (outcome.plan() == null) {
          return unplanned(List.of(messageOf(requireNonNull(outcome.failure()))));
        }
        ledger = new Ledger(run.request, run.workspace, frameworks, outcome.plan(), listener);
        listener.planned(run.workspace, ledger.plan());
      }
      case Delivered(var delivery) -> account(requireNonNull(ledger), delivery.progress(), now);
      case Interrupted _ -> {
        interrupted = true;
        if (ledger == null) {
          return unplanned(List.of());
        }
        return conclude(ledger);
      }
      case Tick _ -> {
        listener.stillRunning(ledger == null ? List.of() : ledger.running(now));
        if (ledger != null) {
          ledger.tellProgress();
        }
      }
    }
    return ledger != null
            && (ledger.isComplete() || (run.request.policy().bail() && ledger.hasFailure()))
        ? conclude(ledger)
        : null;
  }

  private void account(Ledger book, List<Progress> news, long now) {
    heap.count(news);
    var retries = new ArrayList<Ticket>();
    for (Progress progress : news) {
      Ticket retry = book.accept(progress, now);
      if (retry != null) {
        retries.add(retry);
      }
      if (run.request.policy().bail() && book.hasFailure()) {
        return;
      }
    }
    if (!retries.isEmpty()) {
      supervisor.tell(new WorkerSupervisor.Submit(run.id, retries));
    }
  }

  private RunResult conclude(Ledger book) {
    supervisor.tell(new WorkerSupervisor.Close(run.id));
    book.cancelRest();
    RunResult result = book.conclude(interrupted, () -> System.nanoTime() - began);
    if (run.request.mode() != Recipe.Mode.COLLECT
        && !result.blocks().isEmpty()
        && !run.request.origin().isExperiment()) {
      histories.update(
          run.workspace.root(), history -> HistoryUpdate.record(run.request, result, history));
      // Watch mode starts a cancelled pass again, and must then select the same blocks.
      if (!interrupted) {
        histories.touches(run.workspace.root()).save(book.touched());
      }
    }
    return result;
  }

  private RunResult unplanned(List<String> errors) {
    return new RunResult(
        List.of(),
        Counts.NONE,
        SnapshotCounts.NONE,
        null,
        List.of(),
        List.of(),
        errors,
        interrupted,
        Duration.ofNanos(System.nanoTime() - began));
  }

  private String messageOf(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
    if (cause instanceof ToolError error) {
      return String.valueOf(error.getMessage());
    }
    return InternalFault.describe(cause, run.request.project().environment());
  }
}
