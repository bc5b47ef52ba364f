package dev.troupe.cli;

import dev.troupe.client.Installation;
import dev.troupe.frontend.agents.AgentsFile;
import dev.troupe.frontend.editor.SpecInventory;
import dev.troupe.model.block.Framework;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.ProjectReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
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
    Project project = ProjectReader.read(invocation.directory(), null, invocation.environment());
    Path cache = Installation.cacheFolder(invocation.environment());
    AgentsFile.Update update = AgentsFile.update(SpecInventory.take(project, cache, Map.of()));
    String frameworks =
        update.frameworks().stream().map(Framework::toString).collect(Collectors.joining(", "));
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
