package dev.troupe.engine;

import dev.troupe.block.Backend;
import dev.troupe.bridge.Bridges;
import dev.troupe.cloud.CloudRuntime;
import dev.troupe.embedded.NativeRuntime;
import dev.troupe.farm.client.Farms;
import dev.troupe.gargantuan.GargantuanRuntime;
import dev.troupe.pool.ProcessPool;
import dev.troupe.studio.StudioRuntime;
import dev.troupe.worker.BackendRuntime;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The backends of one engine. Each is made when a run first needs it. */
public final class Runtimes implements AutoCloseable {
  private final Path cache;
  private final Map<Backend, BackendRuntime> started = new EnumMap<>(Backend.class);
  private @Nullable Bridges bridges;
  private @Nullable Farms farms;

  public Runtimes(Path cache) {
    this.cache = cache;
  }

  public synchronized BackendRuntime of(Backend backend) {
    return started.computeIfAbsent(backend, this::create);
  }

  /** The servers that open Studios connect to. */
  public synchronized Bridges bridges() {
    if (bridges == null) {
      bridges = new Bridges();
    }
    return bridges;
  }

  synchronized Farms farms() {
    if (farms == null) {
      farms = new Farms();
    }
    return farms;
  }

  private BackendRuntime create(Backend backend) {
    return switch (backend) {
      case NATIVE -> new NativeRuntime();
      case LUNE, LUTE -> new ProcessPool(cache);
      case STUDIO -> new StudioRuntime(cache, bridges());
      case CLOUD -> new CloudRuntime(cache);
      case GARGANTUAN -> new GargantuanRuntime(cache);
    };
  }

  @Override
  public synchronized void close() {
    started.values().forEach(BackendRuntime::close);
    started.clear();
    if (farms != null) {
      farms.close();
    }
    if (bridges != null) {
      bridges.close();
    }
  }
}
