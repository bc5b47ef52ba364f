package dev.troupe.frontend.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.actor.testkit.typed.javadsl.TestProbe;
import akka.actor.typed.javadsl.Behaviors;
import com.typesafe.config.ConfigFactory;
import dev.troupe.backend.all.Backends;
import dev.troupe.farm.client.Farms;
import dev.troupe.framework.SuiteBuilders;
import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.input.TextFile;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.request.Policy;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.request.Selection;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import dev.troupe.pipeline.worker.WorkerActor;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.history.HistoryStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs on the real actors, each with one fault. The Errors are those fatal to Akka. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GuardianTest {
  private static final String SPINS = "while true do end";

  @TempDir Path folder;

  private final ActorTestKit kit =
      ActorTestKit.create(
          ConfigFactory.parseString(
              """
              reporter-dispatcher { type = PinnedDispatcher, executor = thread-pool-executor }
              akka.actor.testkit.typed.single-expect-default = 30s
              akka.log-dead-letters = off
              """));
  private final TestProbe<WorkerSupervisor.Command> heard = kit.createTestProbe();
  private final ThreadPoolExecutor threads = (ThreadPoolExecutor) WorkerActor.threads();
  private Guardian.Actors actors;
  private Backends backends;

  @BeforeEach
  void startActors() {
    var started = new CompletableFuture<Guardian.Actors>();
    kit.spawn(
        Guardian.create(
            Behaviors.monitor(
                WorkerSupervisor.Command.class, heard.ref(), WorkerSupervisor.create()),
            started));
    actors = started.join();
    backends = new Backends(folder.resolve("cache"));
  }

  @AfterEach
  void nothingIsLeftRunningAndTheNextRunWorks() throws InterruptedException {
    try {
      RunResult next = start("next", "").await();
      assertThat(next.errors()).isEmpty();
      assertThat(next.counts().passed()).isEqualTo(2);
      while (threads.getActiveCount() > 0) {
        Thread.sleep(10);
      }
    } finally {
      kit.shutdownTestKit();
      backends.close();
    }
  }

  @Test
  void aFailedSupervisorEndsEveryRunAndStopsTheirWorkers() {
    var told = new CompletableFuture<RunResult>();
    RunHandle first =
        start(
            "first",
            SPINS,
            new RunListener() {
              @Override
              public void finished(RunResult result) {
                told.complete(result);
              }
            });
    awaitMessage(WorkerSupervisor.Ready.class);
    RunHandle second = start("second", SPINS);
    String id = awaitMessage(WorkerSupervisor.Submit.class).run();

    actors
        .supervisor()
        .tell(
            new WorkerSupervisor.Abandon(
                id,
                _ -> {
                  throw new StackOverflowError("in the supervisor");
                },
                Ending.CANCELLED));

    assertFaulted(first, "StackOverflowError: in the supervisor");
    assertFaulted(second, "StackOverflowError: in the supervisor");
    assertThat(told).isCompletedWithValue(first.await());
  }

  @Test
  void aFailedWorkerEndsOnlyItsOwnRun() {
    RunHandle bystander = start("bystander", SPINS);
    awaitMessage(WorkerSupervisor.Ready.class);
    RunHandle run = start("victim", SPINS);

    var worker = awaitMessage(WorkerSupervisor.Ready.class).worker();
    worker.tell(grantOfNothing());

    assertFaulted(run, "NullPointerException");
    bystander.cancel();
    assertThat(bystander.await().exitCode()).isEqualTo(RunResult.INTERRUPTED);
  }

  @Test
  void aFailedReporterEndsItsRunWithTheCause() {
    var fault = new NoClassDefFoundError("in a listener");
    RunHandle run =
        start(
            "victim",
            SPINS,
            new RunListener() {
              @Override
              public void blockStarted(Block block) {
                throw fault;
              }
            });

    assertThatThrownBy(run::await).hasCause(fault);
  }

  /** The first task is discovery's, the second the planner's, and the third hires the workers. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aStageThatGetsNoThreadEndsItsRun(int failingTask) {
    var tasks = new AtomicInteger();
    var scarce =
        new ThreadPoolExecutor(
            0, 8, 0, TimeUnit.SECONDS, new SynchronousQueue<>(), threads.getThreadFactory()) {
          @Override
          public void execute(Runnable task) {
            if (tasks.incrementAndGet() == failingTask) {
              throw new InternalError("no thread");
            }
            super.execute(task);
          }
        };

    assertFaulted(start(scarce, "victim", SPINS), "InternalError: no thread");
  }

  @SuppressWarnings("NullAway")
  private static WorkerSupervisor.Grant grantOfNothing() {
    return new WorkerSupervisor.Grant(null);
  }

  private static void assertFaulted(RunHandle run, String cause) {
    RunResult result = run.await();
    assertThat(result.exitCode()).isEqualTo(RunResult.TOOL_ERROR);
    assertThat(result.errors()).singleElement().asString().contains("a fault in Troupe", cause);
  }

  private <T> T awaitMessage(Class<T> type) {
    Object message = heard.receiveMessage();
    return type.isInstance(message) ? type.cast(message) : awaitMessage(type);
  }

  private RunHandle start(String name, String body, RunListener... listeners) {
    return start(threads, name, body, listeners);
  }

  /** Starts a run of two specs on one worker. */
  private RunHandle start(
      ExecutorService pool, String name, String body, RunListener... listeners) {
    Path root = folder.resolve(name);
    TextFile.replace(
        root.resolve("lest.toml"),
        "[settings]\ntimeout_ms = 600000\n[suites.unit]\ninclude = ['*.spec.luau']");
    for (String spec : List.of("a.spec.luau", "b.spec.luau")) {
      TextFile.replace(
          root.resolve(spec), "require('@lest').it('runs', function() " + body + " end)");
    }
    var request =
        new RunRequest(
            AllFrameworks.PROJECTS.read(root, null, Map.of()),
            Selection.DEFAULT,
            Policy.of(Recipe.Mode.RUN).withWorkers(1));
    Path cache = folder.resolve("cache");
    var stage =
        new RunStarter.Stage(
            actors,
            pool,
            new HistoryStore(cache),
            AllFrameworks.FRAMEWORKS,
            new SuiteBuilders(cache),
            backends,
            Farms::new);
    return new RunStarter(stage, request, new Workspace(root, Map.of(), false), List.of(listeners))
        .discoverAndRun();
  }
}
