package dev.troupe.launch;

import dev.troupe.client.Call;
import dev.troupe.client.Client;
import dev.troupe.project.Project;
import dev.troupe.terminal.Exit;
import dev.troupe.terminal.ProcessTerminal;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Sends a command line to the resident engine, or else carries it out in this process. */
public final class Troupe {
  /** Commands that are about this machine or never end, and so gain nothing from a warm engine. */
  private static final Set<String> LOCAL =
      Set.of("init", "self", "doctor", "daemon", "farm", "agents", "completion");

  private Troupe() {}

  public static void main(String[] arguments) {
    var terminal = new ProcessTerminal();
    Call call = Call.of(arguments, terminal);
    var interrupt = new CompletableFuture<Boolean>();
    Exit.onSignal(() -> interrupt.complete(true), terminal::restore);
    OptionalInt status = OptionalInt.empty();
    if (wantsResidentEngine(call)) {
      var client = new Client(terminal);
      var _ = interrupt.thenRun(client::interrupt);
      status = client.run(call);
    }
    int code = status.isPresent() ? status.getAsInt() : InProcess.run(call, terminal, interrupt);
    terminal.restore();
    Exit.with(code);
  }

  static boolean isLocalCommand(Call call) {
    return !call.arguments().isEmpty() && LOCAL.contains(call.arguments().getFirst());
  }

  private static boolean wantsResidentEngine(Call call) {
    return !Project.isCi(call.environment())
        && !call.arguments().contains("--no-daemon")
        && !isLocalCommand(call);
  }
}
