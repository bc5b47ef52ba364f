package dev.troupe.cli;

import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.framework.playtest.Playtest;
import dev.troupe.framework.playtest.PlaytestOptions;
import dev.troupe.frontend.watch.WatchLoop;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Target;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.request.Selection;
import dev.troupe.model.result.RunListener;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Globs;
import dev.troupe.report.Console;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Plays each place of a game, and fails for every script error. It needs no tests.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class PlaytestCommand implements Action {
  private final Invocation invocation;

  @Parameters(
      paramLabel = "PLACE",
      description = "Rojo projects, place files, or folders of projects. With none, every place.")
  List<String> places = new ArrayList<>();

  @Option(names = "--players", paramLabel = "N", description = "How many join. By default 2.")
  int players = PlaytestOptions.DEFAULT.players();

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long they play, in virtual time. By default 60.")
  int seconds = PlaytestOptions.DEFAULT.seconds();

  @Option(names = "--watch", description = "Play again after each save.")
  boolean watch;

  @Option(
      names = "--config",
      paramLabel = "PATH",
      description = "The config file, whose folder is the project's root.")
  @Nullable Path config;

  @Mixin PolicyOptions policy = new PolicyOptions();
  @Mixin ReportOptions reports = new ReportOptions();
  @Mixin CommonOptions common;

  PlaytestCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    reports.emptyFiles(invocation.directory());
    RunRequest request = request();
    Console console = invocation.console(request.project().environment());
    request.project().warnings().forEach(console::warning);
    Function<RunRequest, List<RunListener>> listeners =
        pass -> reports.listeners(console, pass, invocation.directory());
    return watch
        ? new WatchLoop(invocation.caller().runner(), request, this::request, listeners, console)
            .run(invocation.caller()::readKeys, invocation.interrupt())
        : invocation.run(request, listeners.apply(request)).exitCode();
  }

  private RunRequest request() {
    Path directory = invocation.directory();
    Path file =
        config != null
            ? directory.resolve(config)
            : AllFrameworks.PROJECTS.readAround(directory, invocation.environment()).file();
    Project project =
        AllFrameworks.PROJECTS.readOnly(
            Playtest.NAME,
            Globs.of("**/*.project.{json,jsonc}"),
            directory,
            file,
            invocation.environment());
    var targets = new ArrayList<Target>();
    for (String place : places) {
      Target target = SelectionOptions.targetOf(place, project.root(), directory);
      if (target == null) {
        throw new ToolError(
            "there is no " + place + "; name a Rojo project, a place file or a folder");
      }
      targets.add(target);
    }
    List<String> suites = project.suites().stream().map(Suite::name).toList();
    return new RunRequest(
        project,
        new Selection(suites, targets, null, Backend.NATIVE, null, false, null, watch),
        policy.policy(reports.wantsCoverage()),
        new PlaytestOptions(players, seconds).forRequest());
  }
}
