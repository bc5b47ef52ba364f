package dev.troupe.cli;

import dev.troupe.client.Installation;
import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.model.result.RunResult;
import dev.troupe.report.Console;
import dev.troupe.setup.Doctor;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Checks this machine and this project, and says what to mend.")
final class DoctorCommand implements Action {
  private final Invocation invocation;

  @Option(names = "--config", paramLabel = "PATH", description = "The config file.")
  @Nullable Path config;

  @Mixin CommonOptions common;

  DoctorCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    Console console = invocation.console();
    console.print("troupe " + Commands.version() + "\n");
    boolean isWell =
        new Doctor(console)
            .examine(
                Installation.cacheFolder(invocation.environment()),
                () ->
                    config == null
                        ? AllFrameworks.PROJECTS.readAround(
                            invocation.directory(), invocation.environment())
                        : AllFrameworks.PROJECTS.read(
                            invocation.directory(), config, invocation.environment()),
                invocation::discover,
                request -> invocation.run(request, List.of()));
    return isWell ? 0 : RunResult.TOOL_ERROR;
  }
}
