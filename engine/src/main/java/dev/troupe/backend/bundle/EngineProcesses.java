package dev.troupe.backend.bundle;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Ending;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.ProcessTree;
import dev.troupe.project.process.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs bundles in programs that write their output to a file, and stops those. Thread-safe. */
public final class EngineProcesses implements AutoCloseable {
  public static final String START_VARIABLE = "TROUPE_ENGINE_START_SECONDS";
  private static final long POLL_MILLIS = 20;

  /**
   * One start of an engine.
   *
   * @param name of the engine, for messages
   * @param startLimit how long it may take to begin the first block
   * @param silenceCause what most likely kept it from beginning one
   * @param linger how long it gets to quit by itself after the script, or null to leave it open
   */
  public record Launch(
      String name,
      ProcessBuilder builder,
      Path log,
      Duration startLimit,
      String silenceCause,
      @Nullable Duration linger) {}

  /** What kills each engine whose script is under way. */
  private final Set<Runnable> running = ConcurrentHashMap.newKeySet();

  /** What {@link #START_VARIABLE} says, or else {@code usual}. */
  public static Duration startLimit(Workspace workspace, Duration usual) {
    String seconds = workspace.environment().getOrDefault(START_VARIABLE, "");
    if (!seconds.matches("([1-9]\\d{0,5})?")) {
      throw new ToolError(START_VARIABLE + " must be a number of seconds, such as 300");
    }
    return seconds.isEmpty() ? usual : Duration.ofSeconds(Long.parseLong(seconds));
  }

  /** Plays the engine's output until its script ends or must be stopped. */
  public void run(Launch launch, BundleOutput bundleOutput) {
    // A tree would not outlive this JVM.
    ProcessTree tree = launch.linger == null ? null : ProcessTree.start(launch.builder);
    Process process = tree == null ? Programs.start(launch.builder) : tree.process();
    Runnable kill = tree == null ? () -> Programs.kill(process) : tree::kill;
    running.add(kill);
    try {
      process.getOutputStream().close();
      follow(launch, process, bundleOutput);
    } catch (IOException e) {
      throw ToolError.cannot("start " + launch.name, e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      release(kill, bundleOutput.hasEnded() ? launch.linger : Duration.ZERO);
    }
  }

  private static void follow(Launch launch, Process process, BundleOutput bundleOutput)
      throws InterruptedException {
    var log = new LogTail(launch.log);
    var heardAt = new AtomicLong(System.nanoTime());
    Consumer<String> lines =
        line -> {
          if (bundleOutput.accept(line)) {
            heardAt.set(System.nanoTime());
          }
        };
    while (!bundleOutput.hasEnded() && !bundleOutput.isStopped()) {
      boolean wasAlive = process.isAlive();
      boolean hadMore = log.read(lines);
      if (!bundleOutput.isInBlock()
          && System.nanoTime() - heardAt.get() > launch.startLimit.toNanos()) {
        bundleOutput.endAll(
            Ending.broken(
                "%s said nothing for %d s, and was stopped; %s. %s allows longer%s"
                    .formatted(
                        launch.name,
                        launch.startLimit.toSeconds(),
                        launch.silenceCause,
                        START_VARIABLE,
                        bundleOutput.lastWords())));
        return;
      } else if (!hadMore && !wasAlive) {
        log.flush(lines);
        exited(launch, process.exitValue(), bundleOutput);
        return;
      } else if (!hadMore) {
        process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
      }
    }
  }

  private static void exited(Launch launch, int status, BundleOutput bundleOutput) {
    String exited = launch.name + " exited with status " + status;
    if (!bundleOutput.hasBegun()) {
      bundleOutput.endAll(
          Ending.broken(
              exited
                  + " before it ran anything; "
                  + launch.silenceCause
                  + bundleOutput.lastWords()));
    } else if (!bundleOutput.hasEnded()) {
      bundleOutput.end(
          Ending.crashed(exited + " in the middle of this" + bundleOutput.lastWords()));
      // After a crash the other blocks get a new engine, but not after somebody closed this one.
      if (status == 0) {
        bundleOutput.endAll(
            Ending.broken(launch.name + " was closed before it had run every spec"));
      }
    }
  }

  private void release(Runnable kill, @Nullable Duration linger) {
    running.remove(kill);
    if (Duration.ZERO.equals(linger)) {
      kill.run();
    } else if (linger != null) {
      CompletableFuture.delayedExecutor(linger.toMillis(), TimeUnit.MILLISECONDS).execute(kill);
    }
  }

  @Override
  public void close() {
    running.forEach(Runnable::run);
  }
}
