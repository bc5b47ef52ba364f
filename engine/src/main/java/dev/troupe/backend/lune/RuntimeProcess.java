package dev.troupe.backend.lune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.troupe.backend.harness.Frames;
import dev.troupe.backend.harness.Json;
import dev.troupe.backend.harness.Values;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Digest;
import dev.troupe.project.process.ProcessTree;
import dev.troupe.project.process.Programs;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One Lune or Lute process and its pipes. One thread talks to it at a time; any may kill it. */
final class RuntimeProcess {
  /** A package runner such as npx may have to download the runtime first. */
  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  /** Every system's pipes hold this much. */
  private static final int PIPE_BYTES = 4 << 10;

  private static final int MAX_START_OUTPUT = 4 << 10;

  /** What Luau's collector cannot free, such as Roblox instances, goes with the process. */
  private static final int MAX_BLOCKS = 5_000;

  /** A process that a signal ends has this status, plus the signal's number. */
  private static final int SIGNALLED = 128;

  private final Digest key;
  private final File folder;
  private final String mark = Frames.newMark();
  private final ProcessTree tree;
  private final Frames frames;
  private final SentModules sent = new SentModules();
  private @Nullable Map<String, Object> greeting;
  private @Nullable Inbox inbox;
  private boolean isReady;
  private int blocks;

  RuntimeProcess(RuntimeCommand launch) {
    key = launch.key();
    folder = launch.builder().directory();
    tree = ProcessTree.start(launch.builder());
    frames = new Frames(tree.process().getInputStream(), mark);
  }

  Digest key() {
    return key;
  }

  File folder() {
    return folder;
  }

  ProcessTree tree() {
    return tree;
  }

  SentModules briefings() {
    return sent;
  }

  /** Whether it has turned out, once prepared, to be Lune 0.8. */
  boolean isOldLune() {
    return inbox != null;
  }

  boolean isUsable() {
    return blocks < MAX_BLOCKS && tree.isAlive();
  }

  /** Has the process load the harness, unless it already has. */
  void greet(Host host, String framework) {
    if (greeting == null) {
      greeting = StartMessage.of(mark, host, framework);
      send(greeting);
    }
  }

  /** Readies the process for a block. If it never starts, that is a {@link ToolError}. */
  void prepare(RuntimeCommand launch, Recipe recipe) {
    blocks++;
    if (isReady) {
      return;
    }
    var limit = new CompletableFuture<Void>().orTimeout(START_LIMIT.toSeconds(), TimeUnit.SECONDS);
    var _ =
        limit.whenComplete(
            (_, late) -> {
              if (late != null) {
                kill();
              }
            });
    greet(recipe.host(), recipe.framework());
    var output = new StringBuilder();
    try {
      Frames.Frame frame = receive();
      for (; frame instanceof Frames.Text(String text); frame = receive()) {
        if (text.strip().equals(Inbox.REQUEST)) {
          switchTo(new Inbox(launch.scriptFolder()));
        } else {
          output.append(text, 0, Math.min(text.length(), MAX_START_OUTPUT - output.length()));
        }
      }
      isReady = frame != null;
    } catch (IOException e) {
      output.append(e.getMessage());
    }
    boolean wasInTime = limit.complete(null);
    if (!isReady) {
      throw launch.failed(
          wasInTime ? howItEnded() : "said nothing for " + START_LIMIT.toMinutes() + " minutes",
          output.toString());
    }
  }

  /** The process reads its input to the end, and takes the last line for the inbox's address. */
  private synchronized void switchTo(Inbox files) throws IOException {
    inbox = files;
    var _ = tree.process().onExit().thenRun(files::clear);
    send(requireNonNull(greeting));
    write(files.prefix().getBytes(UTF_8));
    tree.process().getOutputStream().close();
  }

  /** Never blocks: the process may be writing, and would wait for us as we waited for it. */
  void send(Map<String, Object> message) {
    byte[] line = Json.write(message);
    if (inbox != null) {
      inbox.put(line);
    } else if (line.length < PIPE_BYTES) {
      write(line);
    } else {
      Thread.ofPlatform().daemon().start(() -> write(line));
    }
  }

  Frames.@Nullable Frame receive() throws IOException {
    Frames.Frame frame = frames.next();
    if (inbox != null
        && frame instanceof Frames.Message(Values message)
        && !message.text(0).equals("filler")) {
      inbox.clear();
    }
    return frame;
  }

  /** Completes "it …", once the process has closed its output. */
  String howItEnded() {
    if (!awaitExit()) {
      return "closed its output";
    }
    int status = tree.process().exitValue();
    return status > SIGNALLED && !Programs.WINDOWS
        ? "was ended by signal " + (status - SIGNALLED)
        : "exited with status " + status;
  }

  /** Kills the process with all that it started, and gives it a moment to let go of its ports. */
  void kill() {
    tree.kill();
    var _ = awaitExit();
  }

  private synchronized void write(byte[] line) {
    try {
      OutputStream input = tree.process().getOutputStream();
      input.write(line);
      input.write('\n');
      input.flush();
    } catch (IOException _) {
      // The process has ended, and its output says why.
    }
  }

  private boolean awaitExit() {
    try {
      return tree.process().waitFor(2, TimeUnit.SECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
