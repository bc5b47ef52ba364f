package dev.troupe.engine;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.Props;
import akka.actor.typed.javadsl.Behaviors;
import dev.troupe.block.Backend;
import dev.troupe.block.Framework;
import dev.troupe.discovery.SuiteChooser;
import dev.troupe.embedded.NativeRuntime;
import dev.troupe.files.Workspace;
import dev.troupe.history.HistoryStore;
import dev.troupe.input.ToolError;
import dev.troupe.lunit.LunitSuites;
import dev.troupe.project.Suite;
import dev.troupe.request.RunRequest;
import dev.troupe.result.RunListener;
import dev.troupe.supervisor.WorkerSupervisor;
import dev.troupe.worker.WorkerActor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * The pipeline, with one supervisor for any number of concurrent runs and projects. Thread-safe.
 */
public final class Engine implements AutoCloseable {
  private final ExecutorService threads = WorkerActor.threads();
  private final CompletableFuture<Launch.Stage> stage = new CompletableFuture<>();
  private final CompletableFuture<ActorSystem<Spawn>> system;
  private final Path cache;
  private final HistoryStore histories;
  private final Runtimes runtimes;
  private final List<RunObserver> observers = new CopyOnWriteArrayList<>();
  private @Nullable LunitSuites lunit;

  /** Asks the guardian for a child. */
  private record Spawn(Behavior<?> behavior, Props props) {}

  /**
   * Returns at once: the actors and the VM start side by side, while the caller reads its config.
   */
  public Engine(Path cache) {
    this.cache = cache;
    histories = new HistoryStore(cache);
    runtimes = new Runtimes(cache);
    system = CompletableFuture.supplyAsync(() -> Actors.start(guardian()), threads);
    // If this fails, so will the first block, which reports it.
    var _ = CompletableFuture.runAsync(NativeRuntime::warmUp, threads);
  }

  public Path cache() {
    return cache;
  }

  public Runtimes runtimes() {
    return runtimes;
  }

  public RunHandle run(RunRequest request, List<RunListener> listeners) {
    var workspace = new Workspace(request.project().root(), request.project().environment(), false);
    if (!system.isDone() && !request.usesFarm()) {
      startAhead(request, workspace);
    }
    var _ = system.join();
    var started = new CompletableFuture<RunHandle>();
    var all = new ArrayList<>(listeners);
    for (RunObserver observer : observers) {
      all.addAll(observer.listenersFor(request, started));
    }
    RunHandle run = new Launch(stage.join(), request, workspace, all).discoverAndRun();
    started.complete(run);
    return run;
  }

  /** A backend takes as long to get ready as the actors do, so they do it side by side. */
  private void startAhead(RunRequest request, Workspace workspace) {
    try {
      var expected = EnumSet.noneOf(Backend.class);
      for (Suite suite : SuiteChooser.choose(request.project(), request.selection())) {
        Backend backend = suite.backend();
        if (!backend.isEngine() && suite.framework() != Framework.LUNIT && expected.add(backend)) {
          runtimes.of(backend).expect(workspace, suite, request.workers());
        }
      }
    } catch (ToolError _) {
      // The run meets the same error, and reports it.
    }
  }

  /** Offers every later run to {@code observer}, until what this returns is run. */
  public Runnable observe(RunObserver observer) {
    observers.add(observer);
    return () -> observers.remove(observer);
  }

  public synchronized LunitSuites lunit() {
    lunit = lunit == null ? new LunitSuites(cache) : lunit;
    return lunit;
  }

  private Behavior<Spawn> guardian() {
    return Behaviors.setup(
        context -> {
          ActorRef<Spawn> self = context.getSelf();
          var supervisor = context.spawn(WorkerSupervisor.create(), "supervisor");
          stage.complete(
              new Launch.Stage(
                  supervisor,
                  (child, props) -> self.tell(new Spawn(child, props)),
                  threads,
                  histories,
                  runtimes,
                  () -> lunit()));
          return Behaviors.receiveMessage(
              spawn -> {
                context.spawnAnonymous(spawn.behavior, spawn.props);
                return Behaviors.same();
              });
        });
  }

  /** Stops every process that a backend started. It does not wait for the actors to end. */
  @Override
  public synchronized void close() {
    if (lunit != null) {
      lunit.close();
    }
    runtimes.close();
    var _ = system.thenAcceptAsync(ActorSystem::terminate, threads);
  }
}
