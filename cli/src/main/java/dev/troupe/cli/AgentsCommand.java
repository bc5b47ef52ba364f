package dev.troupe.cli;

import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.frontend.agents.AgentsFile;
import dev.troupe.project.config.Project;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Writes or updates Troupe's section of AGENTS.md, for coding agents.")
final class AgentsCommand implements Action {
  private final Invocation invocation;

  @Mixin CommonOptions common;

  AgentsCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    Project project =
        AllFrameworks.PROJECTS.readAround(invocation.directory(), invocation.environment());
    AgentsFile.Update update = AgentsFile.update(project, invocation.discover(project));
    String frameworks = String.join(", ", update.frameworks());
    invocation
        .console()
        .print(
            (update.changed()
                    ? "Wrote Troupe's section of %s, for %s\n"
                    : "%s is up to date, for %s\n")
                .formatted(update.file(), frameworks));
    return 0;
  }
}
