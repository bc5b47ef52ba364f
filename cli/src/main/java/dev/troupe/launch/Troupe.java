package dev.troupe.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.client.Call;
import dev.troupe.client.Client;
import dev.troupe.client.Connector;
import dev.troupe.client.Installation;
import dev.troupe.terminal.Exit;
import dev.troupe.terminal.ProcessTerminal;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/**
 * Sends a command line to the daemon, or else carries it out in this process. The launcher says
 * which, in the property {@code troupe.route}, since it has to choose a jar and a cache to suit.
 */
public final class Troupe {
  private static final String ROUTE = System.getProperty("troupe.route", "local");
  private static final String IN_PROCESS = "dev.troupe.launch.InProcess";

  private Troupe() {}

  public static void main(String[] arguments) {
    var terminal = new ProcessTerminal();
    Call call = Call.of(Installation.arguments(arguments), terminal);
    boolean isResident = ROUTE.equals("daemon");
    if (isResident) {
      Connector.prepare();
    }
    var interrupt = new CompletableFuture<Boolean>();
    Exit.onSignal(() -> interrupt.complete(true), terminal::restore);
    OptionalInt status = OptionalInt.empty();
    if (isResident) {
      var client = new Client(terminal);
      var _ = interrupt.thenRun(client::interrupt);
      status = client.run(call);
    }
    int code = status.isPresent() ? status.getAsInt() : inThisProcess(call, terminal, interrupt);
    terminal.restore();
    Exit.with(code);
  }

  private static int inThisProcess(
      Call call, ProcessTerminal terminal, CompletableFuture<?> interrupt) {
    try {
      var run =
          inProcess()
              .getMethod(
                  "run", Call.class, ProcessTerminal.class, CompletableFuture.class, boolean.class);
      return (int) run.invoke(null, call, terminal, interrupt, !ROUTE.equals("local"));
    } catch (IOException | ReflectiveOperationException e) {
      terminal.write(
          2,
          ("Error: Troupe cannot start: " + requireNonNullElse(e.getCause(), e) + "\n")
              .getBytes(UTF_8));
      return 2;
    }
  }

  /**
   * Opening the runner's jars would double a thin client's time, so they may not be on the path.
   */
  private static Class<?> inProcess() throws IOException, ClassNotFoundException {
    try {
      return Class.forName(IN_PROCESS);
    } catch (ClassNotFoundException _) {
      URL[] jars = {Path.of(Installation.fullClassPath()).toUri().toURL()};
      var loader = new URLClassLoader(jars, Troupe.class.getClassLoader());
      Thread.currentThread().setContextClassLoader(loader);
      return loader.loadClass(IN_PROCESS);
    }
  }
}
