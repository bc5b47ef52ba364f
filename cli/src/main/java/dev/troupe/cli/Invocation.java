package dev.troupe.cli;

import dev.troupe.client.Call;
import dev.troupe.frontend.runner.LooseSelection;
import dev.troupe.frontend.runner.RunHandle;
import dev.troupe.frontend.runner.Runner;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.request.Selection;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.pipeline.discovery.Discovered;
import dev.troupe.project.config.Project;
import dev.troupe.report.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;

/**
 * One call, wherever it runs. A command takes its folder, environment and streams from here and
 * never from the process, which may be serving other calls.
 *
 * @param interrupt completes on Ctrl+C, or when the client goes away
 */
public record Invocation(Call call, Caller caller, CompletableFuture<?> interrupt) {
  /** The process that made the call, and the runner that serves it. */
  public interface Caller {
    Runner runner();

    /** Starts a run. A debugger changes the request. */
    default RunHandle start(RunRequest request, List<RunListener> listeners) {
      return runner().run(request, listeners);
    }

    /** Writes to descriptor 1 or 2. */
    void write(int descriptor, String text);

    int width();

    /** From now on gives {@code keys} each character of input as it is typed, and then -1. */
    void readKeys(IntConsumer keys);

    /** Completes once new calls go to another runner. A call that never ends should then move. */
    default CompletableFuture<?> retired() {
      return new CompletableFuture<>();
    }
  }

  public Path directory() {
    return call.directory();
  }

  public Map<String, String> environment() {
    return call.environment();
  }

  /** A new console. Colour follows {@code --no-color} and the variables given. */
  public Console console(Map<String, String> variables) {
    boolean isDumb = "dumb".equals(variables.get("TERM"));
    return new Console(
        new Console.Stream(text -> caller.write(1, text), call.isTerminal(1) && !isDumb),
        new Console.Stream(text -> caller.write(2, text), call.isTerminal(2) && !isDumb),
        !variables.containsKey("NO_COLOR") && !call.arguments().contains("--no-color"),
        caller::width);
  }

  public Console console() {
    return console(environment());
  }

  /** Runs to the end, or until Ctrl+C. */
  public RunResult run(RunRequest request, List<RunListener> listeners) {
    RunHandle run = caller.start(request, listeners);
    var _ = interrupt.thenRun(run::cancel);
    return run.await();
  }

  RunRequest resolve(LooseSelection loose, RunRequest request) {
    return loose.resolve(request, caller.runner(), listing -> run(listing, List.of()));
  }

  /** The specs of every suite, with nothing compiled. */
  Discovered discover(Project project) {
    return caller.runner().discover(project, Selection.of(project.suites(), null));
  }
}
