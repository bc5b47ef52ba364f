package dev.troupe.cli;

import dev.troupe.model.block.Recipe;
import dev.troupe.model.request.Policy;
import dev.troupe.model.request.RunRequest;
import dev.troupe.project.config.Project;
import dev.troupe.report.Console;
import dev.troupe.report.Diagnostics;
import dev.troupe.report.ListReport;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Lists tests without running them.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class ListCommand implements Action {
  private final Invocation invocation;

  @Option(names = "--json", description = "Print one JSON object for each test.")
  boolean json;

  @Mixin SelectionOptions selection;
  @Mixin CommonOptions common;

  ListCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    Project project = selection.project(invocation);
    Console console = invocation.console(project.environment());
    project.warnings().forEach(console::warning);
    var request =
        new RunRequest(
            project,
            selection.selection(project, invocation.directory(), false),
            Policy.of(Recipe.Mode.COLLECT));
    return invocation
        .run(
            invocation.resolve(selection.loose(project, invocation.directory()), request),
            List.of(new ListReport(console, json), new Diagnostics(console)))
        .exitCode();
  }
}
