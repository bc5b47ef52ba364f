package dev.troupe.cli;

import static java.util.Objects.requireNonNull;

import dev.troupe.backend.studio.LiveReadiness;
import dev.troupe.backend.studio.bridge.Bridges;
import dev.troupe.backend.studio.bridge.LiveSession;
import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.framework.lunit.LunitOptions;
import dev.troupe.framework.lunit.LunitSettings;
import dev.troupe.input.Spelling;
import dev.troupe.input.ToolError;
import dev.troupe.model.result.Words;
import dev.troupe.plugin.PluginFile;
import dev.troupe.plugin.PluginSettings;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.ProjectReader;
import dev.troupe.project.files.Workspace;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Installs the Studio plugin, or shows which Studios are connected.")
final class StudioCommand implements Action {
  private enum Verb {
    INSTALL,
    STATUS
  }

  private final Invocation invocation;

  @Parameters(paramLabel = "install|status")
  String verb;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "With install: the first of the ten ports to use.")
  @Nullable Integer port;

  @Mixin CommonOptions common;

  StudioCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    if (Spelling.choose("command", verb, Verb.class) == Verb.INSTALL) {
      install();
    } else if (port != null) {
      throw new ToolError("--port belongs to `troupe studio install`");
    } else {
      status();
    }
    return 0;
  }

  private void install() {
    PluginFile file = PluginFile.require(invocation.environment());
    boolean isUpdate = file.installed().isPresent();
    LunitSettings.Studio studio = lunitSettings(root()).studio();
    PluginSettings settings =
        file.install(port != null ? port : studio.liveSync().port(), studio.debug());
    invocation
        .console()
        .print(
            """
            %s %s (%s)
            Reopen Studio to load it, and allow it to reach 127.0.0.1 when Studio asks.
            """
                .formatted(isUpdate ? "Updated" : "Installed", file.path(), settings));
  }

  /** The folder that `troupe` would run in, or else `troupe lunit`. */
  private Path root() {
    Path directory = invocation.directory();
    return ProjectReader.configIn(directory) != null
        ? directory
        : LunitCommand.nearestPackage(directory);
  }

  private LunitSettings lunitSettings(Path root) {
    return invocation
        .caller()
        .runner()
        .lunit()
        .settings(new Workspace(root, Map.of(), false), LunitOptions.USUAL);
  }

  private void status() {
    Map<String, String> environment = invocation.environment();
    Bridges bridges = invocation.caller().runner().backends().bridges();
    Path root = root();
    Project project = AllFrameworks.PROJECTS.read(root, null, environment);
    var readiness =
        LiveReadiness.of(
            project, selection -> invocation.caller().runner().discover(project, selection));
    // A plugin takes the first project on offer, so one that has no use for it must not be offered.
    if (readiness.isWilling()) {
      bridges.open(environment).ifPresent(bridge -> bridge.board().awaitSessions(root));
    }
    Bridges.Status status = bridges.status(environment);
    readiness.compare(status);

    var lines = new StringBuilder();
    PluginSettings plugin = status.plugin();
    if (plugin == null) {
      lines.append("plugin:  not installed; run `troupe studio install`\n");
    } else {
      lines.append(
          "plugin:  %s (%s)%s\nbridge:  127.0.0.1:%d\n"
              .formatted(
                  requireNonNull(status.file()).path(),
                  plugin,
                  plugin.isCurrent() ? "" : ", out of date; run `troupe studio install`",
                  status.port()));
    }
    for (LiveSession session : status.sessions()) {
      lines.append(
          "studio:  \"%s\", connected to %s%s\n"
              .formatted(
                  session.place(),
                  session.isFor(root) ? "this project" : session.project(),
                  session.isCurrent() ? "" : ", with a plugin that is out of date"));
    }
    String obstacle = readiness.obstacle(status);
    lines.append(
        obstacle == null
            ? "tests:   run in the open Studio\n"
            : "tests:   cannot run in an open Studio, because " + obstacle + "\n");
    invocation.console().print(Words.visible(lines.toString()));
  }
}
