package dev.troupe.project.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A long-lived program and all that it starts. None of them outlives the program, or this JVM
 * however it ends. Thread-safe.
 */
public final class ProcessTree {
  /** In a session of its own, a program's orphans can still be found. Only Linux has this tool. */
  private static final Path SETSID = Path.of("/usr/bin/setsid");

  private final Process process;
  private final AtomicBoolean isOver = new AtomicBoolean();

  private ProcessTree(Process process) {
    this.process = process;
  }

  public static ProcessTree start(ProcessBuilder builder) {
    var tree = new ProcessTree(startApart(builder));
    ReaperLink.add(tree.process.pid());
    // An orphan would hold the program's output open, and its reader would never see the end.
    var _ = tree.process.onExit().thenRun(tree::kill);
    return tree;
  }

  /** Starts a program where a signal to this JVM's process group cannot reach it. */
  static Process startApart(ProcessBuilder builder) {
    if (Programs.WINDOWS || !Files.isExecutable(SETSID)) {
      return Programs.start(builder);
    }
    var command = new ArrayList<>(List.of(SETSID.toString()));
    command.addAll(builder.command());
    var apart =
        new ProcessBuilder(command)
            .directory(builder.directory())
            .redirectInput(builder.redirectInput())
            .redirectOutput(builder.redirectOutput())
            .redirectError(builder.redirectError())
            .redirectErrorStream(builder.redirectErrorStream());
    apart.environment().clear();
    apart.environment().putAll(builder.environment());
    return Programs.start(apart);
  }

  public Process process() {
    return process;
  }

  public boolean isAlive() {
    return !isOver.get() && process.isAlive();
  }

  /** How many processes the program has started that still run. It reads the process table. */
  public int offspring() {
    return Reaper.offspringOf(process.pid()).size();
  }

  /** Returns once every member has been sent its signal. */
  public synchronized void kill() {
    if (isOver.compareAndSet(false, true)) {
      Reaper.kill(process.pid());
      ReaperLink.remove(process.pid());
    }
  }

  /**
   * Far cheaper than {@link #kill}, for a program whose only offspring ends when its pipes close,
   * as the real program behind a shim may.
   */
  public synchronized void dismiss() {
    if (isOver.compareAndSet(false, true)) {
      // On Windows, killing a process leaves its pipes open.
      try (var _ = process.getOutputStream();
          var _ = process.getInputStream()) {
        process.destroyForcibly();
      } catch (IOException _) {
        // Nobody was reading it.
      }
      ReaperLink.remove(process.pid());
    }
  }
}
