package dev.troupe.cli;

import dev.troupe.cluster.Address;
import dev.troupe.cluster.FarmFolder;
import dev.troupe.cluster.FarmSettings;
import dev.troupe.cluster.FarmToken;
import dev.troupe.cluster.FarmUrl;
import dev.troupe.farm.coordinator.Coordinator;
import dev.troupe.model.result.RunResult;
import dev.troupe.project.process.Programs;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Sets up, runs and watches a farm of machines.")
final class FarmCommand {
  @Mixin CommonOptions common;

  private FarmCommand() {}

  static CommandLine.Model.CommandSpec create(Invocation invocation) {
    return new CommandLine(new FarmCommand())
        .addSubcommand("init", new Init(invocation))
        .addSubcommand("serve", new Serve(invocation))
        .addSubcommand("join", new FarmJoinCommand(invocation))
        .addSubcommand("status", new FarmStatusCommand(invocation))
        .addSubcommand("token", new FarmTokenCommand(invocation))
        .addSubcommand("rekey", new Rekey(invocation))
        .getCommandSpec();
  }

  /** Runs a member of the farm until a signal, and holds the process open while it winds down. */
  static int runService(Runnable service) {
    Map.of(
            "showDateTime",
            "true",
            "dateTimeFormat",
            "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
            "showThreadName",
            "false",
            "showShortLogName",
            "true",
            "log.akka",
            "warn",
            "log.akka.io.TcpListener",
            "off")
        .forEach(
            (key, value) ->
                System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + key, value));
    var stopped = new CompletableFuture<Integer>();
    // To a service manager, stopping when asked is success, whatever the signal's usual code.
    var hook = new Thread(() -> Runtime.getRuntime().halt(stopped.join()));
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      service.run();
      stopped.complete(0);
      return 0;
    } finally {
      stopped.complete(RunResult.TOOL_ERROR);
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException _) {
        // The hook is running, and ends the process.
      }
    }
  }

  @Command(description = "Makes a farm's settings, certificates and first token.")
  static final class Init implements Action {
    private static final String ADVICE =
        """
        Made a farm in %1$s. Its files hold secrets, and only you can read them.

        Start the coordinator on this machine, which must accept ports %2$d and %3$d:

          troupe farm serve %4$s

        Copy %5$s to each machine that should run tests, and there:

          troupe farm join node.toml

        Run a project's tests on the farm:

          %6$s
          troupe --farm %7$s

        Watch it at %7$s, with the token as the password, or:

          troupe farm status
        """;

    private final Invocation invocation;

    @Parameters(paramLabel = "DIR", description = "The folder for the farm's files.")
    Path folder;

    @Option(
        names = "--url",
        required = true,
        paramLabel = "URL",
        description = "Where clients will reach it, as https://HOST:PORT.")
    String url;

    @Option(
        names = "--cluster-port",
        paramLabel = "PORT",
        description = "The port for nodes. Default: one above the URL's.")
    @Nullable Integer clusterPort;

    @Mixin CommonOptions common;

    Init(Invocation invocation) {
      this.invocation = invocation;
    }

    @Override
    public int run() {
      var farm = FarmUrl.parse(url);
      Path home = invocation.directory().resolve(folder).normalize();
      Address cluster = FarmFolder.create(home, farm, clusterPort);
      String token = quoted(home.resolve(FarmFolder.TOKEN));
      String setToken = Programs.WINDOWS ? "$env:%s = Get-Content %s" : "export %s=\"$(cat %s)\"";
      invocation
          .console()
          .print(
              ADVICE.formatted(
                  home,
                  farm.address().port(),
                  cluster.port(),
                  quoted(home.resolve(FarmFolder.FARM)),
                  quoted(home.resolve(FarmFolder.NODE)),
                  setToken.formatted(FarmToken.VARIABLE, token),
                  farm));
      return 0;
    }

    private static String quoted(Path file) {
      String text = file.toString();
      boolean isPlain = text.replace(File.separatorChar, '/').matches("[\\w./:-]+");
      return isPlain ? text : "'" + text.replace("'", Programs.WINDOWS ? "''" : "'\\''") + "'";
    }
  }

  @Command(description = "Shuts out every copy of node.toml, and writes a new one.")
  static final class Rekey implements Action {
    private static final String ADVICE =
        """
        Revoked the nodes' tokens and made new keys for them. Clients' tokens still work.

        Restart the coordinator, which accepts the old certificate until then.
        Copy %s to each node, and start it again.
        """;

    private final Invocation invocation;

    @Parameters(paramLabel = "DIR", description = "The farm's folder, or its farm.toml.")
    Path folder;

    @Mixin CommonOptions common;

    Rekey(Invocation invocation) {
      this.invocation = invocation;
    }

    @Override
    public int run() {
      var farm = FarmSettings.read(invocation.directory().resolve(folder).normalize());
      invocation.console().print(ADVICE.formatted(FarmFolder.rekey(farm)));
      return 0;
    }
  }

  @Command(description = "Runs the farm's coordinator.")
  static final class Serve implements Action {
    private final Invocation invocation;

    @Parameters(paramLabel = "farm.toml", description = "The file that `troupe farm init` made.")
    Path file;

    @Mixin CommonOptions common;

    Serve(Invocation invocation) {
      this.invocation = invocation;
    }

    @Override
    public int run() {
      var settings = FarmSettings.read(invocation.directory().resolve(file));
      return runService(() -> new Coordinator(settings).serve(invocation.interrupt()));
    }
  }
}
