package dev.troupe.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.client.Call;
import dev.troupe.client.Client;
import dev.troupe.client.Connector;
import dev.troupe.client.Installation;
import dev.troupe.input.Ci;
import dev.troupe.terminal.Exit;
import dev.troupe.terminal.ProcessTerminal;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Sends a command line to the daemon, or else carries it out in this process. */
public final class Troupe {
  /** Commands that are about this machine or never end, and so gain nothing from a warm daemon. */
  private static final Set<String> LOCAL =
      Set.of("init", "self", "doctor", "daemon", "farm", "agents", "completion");

  private static final String IN_PROCESS = "dev.troupe.launch.InProcess";

  private Troupe() {}

  public static void main(String[] arguments) {
    var terminal = new ProcessTerminal();
    Call call = Call.of(arguments, terminal);
    boolean isResident = wantsDaemon(call);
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
      return (int) run.invoke(null, call, terminal, interrupt, !isLocalCommand(call));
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

  private static boolean isLocalCommand(Call call) {
    return !call.arguments().isEmpty() && LOCAL.contains(call.arguments().getFirst());
  }

  /** A path such as /dev/fd/3 means something else in another process. */
  private static boolean namesADescriptor(Call call) {
    String arguments = String.join(" ", call.arguments());
    return arguments.contains("/dev/fd/")
        || arguments.contains("/dev/stdin")
        || arguments.contains("/dev/tty")
        || arguments.contains("/proc/self/");
  }

  private static boolean wantsDaemon(Call call) {
    return !Ci.isOn(call.environment())
        && !call.arguments().contains("--no-daemon")
        && !namesADescriptor(call)
        && !isLocalCommand(call);
  }
}
