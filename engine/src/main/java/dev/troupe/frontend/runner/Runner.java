package dev.troupe.frontend.runner;

import akka.actor.typed.ActorSystem;
import dev.troupe.backend.nativevm.NativeRuntime;
import dev.troupe.framework.lunit.LunitSuites;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Framework;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.RunListener;
import dev.troupe.pipeline.discovery.SuiteChooser;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import dev.troupe.pipeline.worker.WorkerActor;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.history.HistoryStore;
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
public final class Runner implements AutoCloseable {
  private final ExecutorService threads = WorkerActor.threads();
  private final CompletableFuture<Guardian.Actors> actors = new CompletableFuture<>();
  private final CompletableFuture<ActorSystem<Guardian.Command>> system;
  private final Path cache;
  private final HistoryStore histories;
  private final Backends backends;
  private final List<RunObserver> observers = new CopyOnWriteArrayList<>();
  private @Nullable LunitSuites lunit;

  /**
   * Returns at once: the actors and the VM start side by side, while the caller reads its config.
   */
  public Runner(Path cache) {
    this.cache = cache;
    histories = new HistoryStore(cache);
    backends = new Backends(cache);
    system =
        CompletableFuture.supplyAsync(
            () -> LocalActorSystem.start(Guardian.create(WorkerSupervisor.create(), actors)),
            threads);
    // If this fails, so will the first block, which reports it.
    var _ = CompletableFuture.runAsync(NativeRuntime::warmUp, threads);
  }

  public Path cache() {
    return cache;
  }

  public Backends backends() {
    return backends;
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
    var stage = new RunStarter.Stage(actors.join(), threads, histories, backends, () -> lunit());
    RunHandle run = new RunStarter(stage, request, workspace, all).discoverAndRun();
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
          backends.of(backend).expect(workspace, suite, request.workers());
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

  /** Stops every process that a backend started. It does not wait for the actors to end. */
  @Override
  public synchronized void close() {
    if (lunit != null) {
      lunit.close();
    }
    backends.close();
    var _ = system.thenAcceptAsync(ActorSystem::terminate, threads);
  }
}
