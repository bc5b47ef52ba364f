package dev.troupe.engine;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.DispatcherSelector;
import akka.actor.typed.Props;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.block.Backend;
import dev.troupe.block.Block;
import dev.troupe.discovery.Discovery;
import dev.troupe.embedded.NativeRuntime;
import dev.troupe.files.Workspace;
import dev.troupe.history.HistoryStore;
import dev.troupe.input.ToolError;
import dev.troupe.luau.LuauVm;
import dev.troupe.planner.Plan;
import dev.troupe.planner.Planner;
import dev.troupe.planner.Planning;
import dev.troupe.reporter.Reporter;
import dev.troupe.request.RunRequest;
import dev.troupe.result.RunListener;
import dev.troupe.supervisor.Ticket;
import dev.troupe.supervisor.WorkerSupervisor;
import dev.troupe.worker.Crew;
import dev.troupe.worker.WorkerActor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * The pipeline, with one supervisor for any number of concurrent runs and projects. Thread-safe.
 */
public final class Engine implements AutoCloseable {
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          Thread.ofPlatform()
              .name("troupe-worker-", 1)
              .daemon()
              .stackSize(LuauVm.STACK_BYTES)
              .factory());
  private final CompletableFuture<Stage> stage = new CompletableFuture<>();
  private final AtomicLong lastRun = new AtomicLong();
  private final HistoryStore histories;
  private final Runtimes runtimes;

  /** Asks the guardian for a child. */
  private record Spawn(Behavior<?> behavior, Props props) {}

  private record Stage(
      ActorRef<Spawn> guardian,
      ActorRef<WorkerSupervisor.Command> supervisor,
      ActorSystem<?> system) {}

  /**
   * Returns at once: the actors and the VM start side by side, while the caller reads its config.
   */
  public Engine(Path cache) {
    histories = new HistoryStore(cache);
    runtimes = new Runtimes(cache);
    var _ =
        CompletableFuture.runAsync(() -> Actors.start(guardian()), threads)
            .exceptionally(
                failure -> {
                  stage.completeExceptionally(failure);
                  return null;
                });
    // If this fails, so will the first block, which reports it.
    var _ = CompletableFuture.runAsync(NativeRuntime::warmUp, threads);
  }

  public Runtimes runtimes() {
    return runtimes;
  }

  public RunHandle run(RunRequest request, List<RunListener> listeners) {
    var workspace = new Workspace(request.project().root(), request.project().environment(), false);
    var run =
        new Reporter.Run(
            "run" + lastRun.incrementAndGet(),
            request,
            workspace,
            listeners,
            new CompletableFuture<>(),
            new CompletableFuture<>());
    var io = new RunThreads(threads, run.result());
    var planning = new Planning(request, workspace, histories);
    Stage actors = stage.join();
    Function<ActorRef<Planner.Outcome>, Behavior<?>> planner =
        reporter ->
            Planner.create(
                next -> Discovery.create(request, workspace, io, next),
                planning,
                io,
                reporter,
                plan -> dispatch(actors, run, plan, io));
    actors.guardian.tell(
        new Spawn(
            Reporter.create(run, actors.supervisor, histories, planner),
            DispatcherSelector.fromConfig("reporter-dispatcher")));
    return new RunHandle(run);
  }

  /** Submits a plan, and has each backend that it needs hire workers. */
  private void dispatch(Stage actors, Reporter.Run run, Plan plan, Executor io) {
    var tickets = new ArrayList<Ticket>();
    var byBackend = new EnumMap<Backend, List<Block>>(Backend.class);
    for (Block block : plan.blocks()) {
      tickets.add(new Ticket(block, 1));
      byBackend.computeIfAbsent(block.recipe().backend(), _ -> new ArrayList<>()).add(block);
    }
    actors.supervisor.tell(new WorkerSupervisor.Submit(run.id(), tickets));
    var post = new WorkerActor.Post(actors.supervisor, _ -> run.workspace(), threads);
    var shared =
        new Crew.Run(
            run.id(),
            run.request().project(),
            run.workspace(),
            run.request().workers(),
            post,
            worker -> actors.guardian.tell(new Spawn(worker, Props.empty())),
            run.result());
    byBackend.forEach(
        (backend, blocks) -> io.execute(() -> staff(backend, new Crew(shared, backend, blocks))));
  }

  private void staff(Backend backend, Crew crew) {
    try {
      runtimes.of(backend).staff(crew);
    } catch (RuntimeException | LinkageError e) {
      crew.abandon(
          e instanceof ToolError
              ? String.valueOf(e.getMessage())
              : "the " + backend + " backend failed to start: " + e);
    }
  }

  private Behavior<Spawn> guardian() {
    return Behaviors.setup(
        context -> {
          stage.complete(
              new Stage(
                  context.getSelf(),
                  context.spawn(WorkerSupervisor.create(), "supervisor"),
                  context.getSystem()));
          return Behaviors.receiveMessage(
              spawn -> {
                context.spawnAnonymous(spawn.behavior, spawn.props);
                return Behaviors.same();
              });
        });
  }

  /** Stops every process that a backend started. It does not wait for the actors to end. */
  @Override
  public void close() {
    runtimes.close();
    var _ = stage.thenAcceptAsync(actors -> actors.system.terminate(), threads);
  }
}
