package dev.troupe.backend.all;

import dev.troupe.backend.cloud.CloudRuntime;
import dev.troupe.backend.gargantuan.GargantuanRuntime;
import dev.troupe.backend.lune.ProcessPool;
import dev.troupe.backend.nativevm.NativeRuntime;
import dev.troupe.backend.studio.StudioRuntime;
import dev.troupe.backend.studio.bridge.Bridges;
import dev.troupe.model.block.Backend;
import dev.troupe.pipeline.worker.BackendRuntime;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The backends of one runner. Each is made when a run first needs it. */
public final class Backends implements AutoCloseable {
  private final Path cache;
  private final Map<Backend, BackendRuntime> started = new EnumMap<>(Backend.class);
  private @Nullable Bridges bridges;

  public Backends(Path cache) {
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

    if (bridges != null) {
      bridges.close();
    }
  }
}
