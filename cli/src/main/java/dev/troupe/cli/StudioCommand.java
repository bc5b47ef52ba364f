package dev.troupe.cli;

import static java.util.Objects.requireNonNull;

import dev.troupe.bridge.Bridges;
import dev.troupe.bridge.LiveSession;
import dev.troupe.client.Installation;
import dev.troupe.files.Workspace;
import dev.troupe.input.Spelling;
import dev.troupe.input.ToolError;
import dev.troupe.lunit.LunitSettings;
import dev.troupe.plugin.PluginFile;
import dev.troupe.plugin.PluginSettings;
import dev.troupe.report.Console;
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
    PluginSettings settings = file.install(port != null ? port : lunitPort());
    invocation
        .console()
        .print(
            """
            %s %s (%s)
            Reopen Studio to load it, and allow it to reach 127.0.0.1 when Studio asks.
            """
                .formatted(isUpdate ? "Updated" : "Installed", file.path(), settings));
  }

  /** {@code lunit.studio.liveSync.port}, if the project here has moved it. */
  private @Nullable Integer lunitPort() {
    var workspace = new Workspace(invocation.directory(), invocation.environment(), false);
    int set =
        LunitSettings.read(
                workspace,
                Installation.cacheFolder(invocation.environment()),
                Map.of("lunit.studio.liveSync.port", PluginSettings.USUAL_PORT))
            .studio()
            .liveSync()
            .port();
    return set == PluginSettings.USUAL_PORT ? null : set;
  }

  private void status() {
    Console console = invocation.console();
    Bridges bridges = invocation.caller().engine().runtimes().bridges();
    Path root = invocation.directory();
    bridges.open(invocation.environment()).ifPresent(bridge -> bridge.board().awaitSessions(root));
    Bridges.Status status = bridges.offer(root, invocation.environment());
    PluginSettings plugin = status.plugin();
    if (plugin == null) {
      console.print("plugin:  not installed; run `troupe studio install`\n");
      return;
    }
    console.print(
        "plugin:  %s (%s)%s\nbridge:  127.0.0.1:%d\n"
            .formatted(
                requireNonNull(status.file()).path(),
                plugin,
                plugin.isCurrent() ? "" : ", out of date; run `troupe studio install`",
                status.port()));
    if (status.sessions().isEmpty()) {
      console.print(
          "studio:  none is connected; open your place, and click Troupe on the Plugins tab\n");
    }
    for (LiveSession session : status.sessions()) {
      console.print(
          "studio:  \"%s\", connected to %s%s\n"
              .formatted(
                  session.place(),
                  session.isFor(root) ? "this project" : session.project(),
                  session.isCurrent() ? "" : ", with a plugin that is out of date"));
    }
  }
}
