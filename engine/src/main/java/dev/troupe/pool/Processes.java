package dev.troupe.pool;

import dev.troupe.block.Recipe;
import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The processes of one backend, at work or kept warm for any run that would start the same. */
final class Processes {
  private static final int MAX_IDLE =
      Runtime.getRuntime().availableProcessors() + Staffing.MAX_EXTRA_WORKERS;

  private final Path cache;
  private final Duration idleLimit;
  private final Set<RuntimeProcess> working = new HashSet<>();

  /** When each was last used, oldest first. */
  private final SequencedMap<RuntimeProcess, Long> idle = new LinkedHashMap<>();

  private boolean isSweepDue;
  private boolean isClosed;

  Processes(Path cache, Duration idleLimit) {
    this.cache = cache;
    this.idleLimit = idleLimit;
  }

  Launch launchFor(Workspace workspace, Recipe recipe) {
    return Launch.of(workspace, recipe, cache);
  }

  /** The matching process that was used last, which is the warmest, or else a new one. */
  RuntimeProcess take(Launch launch) {
    RuntimeProcess warm = takeIdle(launch);
    RuntimeProcess process = warm == null ? new RuntimeProcess(launch) : warm;
    synchronized (this) {
      if (!isClosed) {
        working.add(process);
        return process;
      }
    }
    process.tree().kill();
    throw new ToolError("Troupe is stopping");
  }

  void release(RuntimeProcess process, boolean isReusable) {
    RuntimeProcess unwanted = process;
    if (isReusable && process.isUsable()) {
      synchronized (this) {
        working.remove(process);
        idle.put(process, System.nanoTime());
        unwanted = idle.size() > MAX_IDLE ? idle.pollFirstEntry().getKey() : null;
        scheduleSweep();
      }
    }
    if (unwanted != null) {
      unwanted.tree().kill();
      synchronized (this) {
        working.remove(unwanted);
      }
    }
  }

  void close() {
    List<RuntimeProcess> all;
    synchronized (this) {
      isClosed = true;
      all = new ArrayList<>(working);
      all.addAll(idle.keySet());
      idle.clear();
    }
    all.forEach(process -> process.tree().kill());
  }

  private synchronized @Nullable RuntimeProcess takeIdle(Launch launch) {
    for (RuntimeProcess process : idle.sequencedKeySet().reversed()) {
      if (process.key().equals(launch.key()) && process.isUsable()) {
        idle.remove(process);
        return process;
      }
    }
    return null;
  }

  private void scheduleSweep() {
    if (!isSweepDue && !idle.isEmpty()) {
      isSweepDue = true;
      CompletableFuture.delayedExecutor(idleLimit.toMillis() / 4, TimeUnit.MILLISECONDS)
          .execute(this::sweep);
    }
  }

  private void sweep() {
    var expired = new ArrayList<RuntimeProcess>();
    synchronized (this) {
      while (!idle.isEmpty()
          && System.nanoTime() - idle.firstEntry().getValue() > idleLimit.toNanos()) {
        expired.add(idle.pollFirstEntry().getKey());
      }
      isSweepDue = false;
      scheduleSweep();
    }
    expired.forEach(process -> process.tree().kill());
  }
}
