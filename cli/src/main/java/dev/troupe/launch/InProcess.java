package dev.troupe.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.cli.Commands;
import dev.troupe.cli.Invocation;
import dev.troupe.client.Call;
import dev.troupe.client.Installation;
import dev.troupe.frontend.runner.Runner;
import dev.troupe.terminal.ProcessTerminal;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Carries out a call with a runner that lives as long as this process. */
public final class InProcess implements Invocation.Caller {
  private final ProcessTerminal terminal;
  private final Path cache;
  private @Nullable Runner runner;

  private InProcess(ProcessTerminal terminal, Path cache) {
    this.terminal = terminal;
    this.cache = cache;
  }

  public static int run(
      Call call, ProcessTerminal terminal, CompletableFuture<?> interrupt, boolean runsTests) {
    var caller = new InProcess(terminal, Installation.cacheFolder(call.environment()));
    if (runsTests) {
      // The runner starts while the command line and the config are read.
      var _ = caller.runner();
    }
    int status = Commands.execute(new Invocation(call, caller, interrupt));
    if (caller.runner != null) {
      caller.runner.close();
    }
    return status;
  }

  @Override
  public synchronized Runner runner() {
    if (runner == null) {
      runner = new Runner(cache);
    }
    return runner;
  }

  @Override
  public void write(int descriptor, String text) {
    terminal.write(descriptor, text.getBytes(UTF_8));
  }

  @Override
  public int width() {
    return terminal.width();
  }

  @Override
  public void readKeys(IntConsumer keys) {
    terminal.readInput(input -> ProcessTerminal.asKeys(input, keys));
  }
}
