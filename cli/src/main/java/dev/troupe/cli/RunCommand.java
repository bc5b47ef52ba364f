package dev.troupe.cli;

import dev.troupe.framework.lunit.LunitOptions;
import dev.troupe.frontend.runner.LooseSelection;
import dev.troupe.frontend.watch.WatchLoop;
import dev.troupe.input.ToolError;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.RunListener;
import dev.troupe.project.config.Project;
import dev.troupe.report.Console;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Runs Luau tests.", sortOptions = false, abbreviateSynopsis = true)
final class RunCommand implements Action {
  private final Invocation invocation;

  @Mixin SelectionOptions selection = new SelectionOptions();

  @Option(names = "--full", description = "Run Lunit's slow tests too.")
  boolean full;

  @Option(names = "--watch", description = "Run again whatever a save affects.")
  boolean watch;

  @Mixin PolicyOptions policy = new PolicyOptions();
  @Mixin ReportOptions reports = new ReportOptions();
  @Mixin CommonOptions common;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  RunCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    if (watch && selection.changed != null) {
      throw new ToolError(
          "--watch already selects by what changes, so it cannot be used with --changed");
    }
    if (policy.min.minimums().isSet() && selection.shard != null) {
      throw new ToolError(
          "one shard cannot meet --min; give each shard --coverage --report blob=FILE, and `troupe merge` the minimum");
    }
    reports.emptyFiles(invocation.directory());
    RunRequest request = request();

    Console console = invocation.console(request.project().environment());
    request.project().warnings().forEach(console::warning);
    Function<RunRequest, List<RunListener>> listeners =
        pass -> reports.listeners(console, pass, invocation.directory());
    LooseSelection loose = selection.loose(request.project(), invocation.directory());
    if (watch) {
      var loop =
          new WatchLoop(invocation.caller().runner(), request, this::request, listeners, console)
              .choosing(loose);
      return loop.run(invocation.caller()::readKeys, invocation.interrupt());
    }
    RunRequest exact = invocation.resolve(loose, request);
    return invocation.run(exact, listeners.apply(exact)).exitCode();
  }

  private RunRequest request() {
    Project project = selection.project(invocation);
    return new RunRequest(
        project,
        selection.selection(project, invocation.directory(), watch),
        policy.policy(reports.wantsCoverage()),
        full ? new LunitOptions(true, List.of(), Map.of()).forRequest() : Map.of());
  }
}
