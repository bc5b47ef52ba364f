package dev.troupe.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.cli.Commands;
import dev.troupe.cli.Invocation;
import dev.troupe.client.Call;
import dev.troupe.frontend.runner.Runner;
import dev.troupe.project.process.Programs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A command under way, in this JVM or as a process. Every wait is bounded. */
public final class Running {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final Text out = new Text();
  private final Text err = new Text();
  private final CompletableFuture<Integer> exit = new CompletableFuture<>();
  private final CompletableFuture<IntConsumer> keys = new CompletableFuture<>();
  private Runnable interrupter = () -> {};
  private @Nullable Process process;

  private static final class Text extends ByteArrayOutputStream {
    String text() {
      return toString(UTF_8);
    }
  }

  private Running() {}

  static Running inThisJvm(Runner runner, Call call) {
    var running = new Running();
    var interrupt = new CompletableFuture<Boolean>();
    running.interrupter = () -> interrupt.complete(true);
    var caller =
        new Invocation.Caller() {
          @Override
          public Runner runner() {
            return runner;
          }

          @Override
          public void write(int descriptor, String text) {
            (descriptor == 1 ? running.out : running.err).writeBytes(text.getBytes(UTF_8));
          }

          @Override
          public int width() {
            return call.width();
          }

          @Override
          public void readKeys(IntConsumer consumer) {
            running.keys.complete(consumer);
          }
        };
    var _ =
        running.exit.completeAsync(
            () -> Commands.execute(new Invocation(call, caller, interrupt)), Running::onNewThread);
    return running;
  }

  static Running asProcess(ProcessBuilder builder) {
    var running = new Running();
    // A test run in the background ignores Ctrl+C, and its processes would inherit that.
    builder.command().addAll(0, List.of("/usr/bin/env", "--default-signal=INT"));
    Process process = Programs.start(builder);
    running.process = process;
    running.interrupter =
        () -> Programs.run(new ProcessBuilder("kill", "-INT", Long.toString(process.pid())));
    var input = new PrintStream(process.getOutputStream(), true, UTF_8);
    running.keys.complete(key -> input.print((char) key));
    var copied =
        CompletableFuture.allOf(
            copy(process.getInputStream(), running.out),
            copy(process.getErrorStream(), running.err));
    var _ =
        copied
            .thenCompose(_ -> process.onExit())
            .thenAccept(ended -> running.exit.complete(ended.exitValue()));
    return running;
  }

  /** Polls until {@code condition} holds, and fails the test if it does not in time. */
  public static void await(Supplier<String> what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline)
          .as(() -> "gave up waiting for " + what.get())
          .isNegative();
      java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
    }
  }

  /** Waits until {@code text} has been printed {@code times} times, on either stream. */
  public void awaitText(String text, int times) {
    BooleanSupplier printed =
        () -> (out.text() + err.text()).split(Pattern.quote(text), -1).length > times;
    await(() -> text + " in " + soFar(), () -> exit.isDone() || printed.getAsBoolean());
    assertThat(printed.getAsBoolean()).as("\"%s\" %d times in %s", text, times, soFar()).isTrue();
  }

  /** What has been printed; the exit code is -1 while it runs. */
  public Outcome soFar() {
    return new Outcome(exit.getNow(-1), out.text(), err.text());
  }

  public void type(String text) {
    text.chars().forEach(keys.join());
  }

  /** Presses Ctrl+C. */
  public void interrupt() {
    interrupter.run();
  }

  public Process process() {
    return requireNonNull(process);
  }

  public Outcome finish() {
    return finish(PATIENCE);
  }

  public Outcome finish(Duration patience) {
    try {
      exit.get(patience.toSeconds(), TimeUnit.SECONDS);
      return soFar();
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      interrupt();
      Optional.ofNullable(process).ifPresent(Programs::kill);
      throw new AssertionError("did not finish: " + soFar(), e);
    }
  }

  private static CompletableFuture<Void> copy(InputStream from, Text to) {
    return CompletableFuture.runAsync(
        () -> {
          try (from) {
            from.transferTo(to);
          } catch (IOException _) {
            // The process was killed.
          }
        },
        Running::onNewThread);
  }

  private static void onNewThread(Runnable task) {
    Thread.ofPlatform().daemon().start(task);
  }
}
