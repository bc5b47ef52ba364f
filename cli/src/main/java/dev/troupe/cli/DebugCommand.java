package dev.troupe.cli;

import dev.troupe.client.Call;
import dev.troupe.frontend.debug.DebugSession;
import dev.troupe.frontend.runner.RunHandle;
import dev.troupe.frontend.runner.Runner;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import dev.troupe.model.plan.DebugLink;
import dev.troupe.model.request.FarmUse;
import dev.troupe.model.request.Policy;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.pipeline.discovery.SuiteChooser;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Paths;
import dev.troupe.report.LiveProgress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Debugs tests, in the Debug Adapter Protocol on standard input and output.")
final class DebugCommand implements Action {
  private final Invocation invocation;

  @Mixin CommonOptions common;

  DebugCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    Invocation.Caller editor = invocation.caller();
    DebugSession.serve(
        this::launch, editor::readKeys, text -> editor.write(1, text), invocation.interrupt());
    return 0;
  }

  private int launch(DebugSession.Launch launch) {
    var arguments = new ArrayList<>(launch.arguments());
    // `playtest` can be debugged too, and has to be the first word.
    if (arguments.indexOf("playtest") != 0) {
      arguments.addFirst("run");
    }
    arguments.add(1, "--no-capture");
    var caller =
        new Invocation.Caller() {
          @Override
          public Runner runner() {
            return invocation.caller().runner();
          }

          @Override
          public void write(int descriptor, String text) {
            launch.output().accept(text);
          }

          @Override
          public int width() {
            return 100;
          }

          @Override
          public void readKeys(IntConsumer keys) {}

          @Override
          public RunHandle start(RunRequest request, List<RunListener> listeners) {
            DebugLink link = launch.link();
            // A test that is stopped is not one that hangs.
            Stream<RunListener> reports =
                listeners.stream().filter(listener -> !(listener instanceof LiveProgress));
            return runner()
                .run(
                    link == null ? request : debugged(request, link),
                    Stream.concat(launch.listeners().stream(), reports).toList());
          }
        };
    if (arguments.contains("--watch")) {
      launch.output().accept("A debugger cannot be used with --watch; restart it to run again\n");
      return RunResult.TOOL_ERROR;
    }
    var call =
        new Call(
            arguments,
            invocation.directory().resolve(launch.folder()).normalize(),
            invocation.environment(),
            "",
            caller.width());
    return Commands.execute(new Invocation(call, caller, launch.cancel()));
  }

  private RunRequest debugged(RunRequest request, DebugLink link) {
    for (Suite suite : SuiteChooser.choose(request.project(), request.selection())) {
      if (!suite.backend().isEmbedded() && hasChosenSpec(suite, request)) {
        throw new ToolError(
            "suite \"%s\" runs on %s, and the debugger works on native; add --backend native, or name another suite"
                .formatted(suite.name(), suite.backend()));
      }
    }
    Policy asked = request.policy();
    var policy =
        new Policy(
            Recipe.Mode.DEBUG,
            1,
            0,
            asked.bail(),
            asked.update(),
            true,
            null,
            new FarmUse(null, false, true, List.of(), List.of(), false),
            asked.seeds(),
            asked.timeoutMs());
    var options = new HashMap<>(request.options());
    options.put("debugger", link);
    return new RunRequest(
        request.project(), request.selection(), policy, options, request.origin());
  }

  private boolean hasChosenSpec(Suite suite, RunRequest request) {
    List<Target> targets = request.selection().targets();
    return targets.isEmpty()
        || invocation
            .caller()
            .runner()
            .discover(request.project(), request.selection())
            .suites()
            .stream()
            .filter(found -> found.suite().name().equals(suite.name()))
            .flatMap(found -> found.specs().stream())
            .anyMatch(
                spec ->
                    targets.stream()
                        .anyMatch(target -> Paths.isWithin(spec.path(), target.path())));
  }
}
