package dev.troupe.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.client.Connector;
import dev.troupe.client.Installation;
import dev.troupe.client.Wire;
import dev.troupe.input.Spelling;
import dev.troupe.input.ToolError;
import dev.troupe.report.Console;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Shows or stops the daemon.")
final class DaemonCommand implements Action {
  private static final long PATIENCE_SECONDS = 5;

  private enum Verb {
    STATUS,
    STOP
  }

  private final Invocation invocation;

  @Parameters(paramLabel = "status|stop")
  String verb;

  @Mixin CommonOptions common;

  DaemonCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public int run() {
    boolean stops = Spelling.choose("command", verb, Verb.class) == Verb.STOP;
    Console console = invocation.console();
    String status = stops ? stop(invocation) : ask(connectorOf(invocation), Wire.Kind.STATUS);
    console.print(
        status.isEmpty()
            ? "The daemon is not running\n"
            : stops ? "The daemon has stopped\n" : status);
    return 0;
  }

  /** Stops the daemon if there is one, and returns its last status. */
  static String stop(Invocation invocation) {
    Connector connector = connectorOf(invocation);
    String status = ask(connector, Wire.Kind.STATUS);
    if (!status.isEmpty()) {
      ask(connector, Wire.Kind.STOP);
      Matcher pid = Pattern.compile("pid: +(\\d+)").matcher(status);
      if (pid.find()) {
        ProcessHandle.of(Long.parseLong(pid.group(1))).ifPresent(DaemonCommand::awaitExit);
      }
    }
    return status;
  }

  private static Connector connectorOf(Invocation invocation) {
    return new Connector(Installation.cacheFolder(invocation.environment()));
  }

  /** What the daemon prints, which is nothing if there is none. */
  private static String ask(Connector connector, Wire.Kind question) {
    Thread asker = Thread.currentThread();
    var alarm =
        CompletableFuture.runAsync(
            asker::interrupt,
            CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS));
    try (Wire wire = connector.connect()) {
      if (wire == null) {
        return "";
      }
      wire.send(Wire.Kind.HELLO, new byte[0]);
      wire.receive();
      wire.send(question, 0);
      return new String(wire.receive().bytes(), UTF_8);
    } catch (ClosedByInterruptException e) {
      throw new ToolError("the daemon does not answer; end its java process by hand", e);
    } catch (IOException _) {
      return "";
    } finally {
      alarm.cancel(false);
    }
  }

  private static void awaitExit(ProcessHandle daemon) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(2);
    while (daemon.isAlive() && System.nanoTime() < deadline) {
      LockSupport.parkNanos(5_000_000);
    }
    daemon.destroyForcibly();
  }
}
