package dev.troupe.framework;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The builders of one runner. Each is made when it is first needed. Thread-safe. */
public final class SuiteBuilders implements AutoCloseable {
  private final Path cache;
  private final Map<String, Optional<SuiteBuilder>> made = new HashMap<>();

  public SuiteBuilders(Path cache) {
    this.cache = cache;
  }

  /** Null if the framework's specs run as they stand. */
  public synchronized @Nullable SuiteBuilder of(Framework framework) {
    return made.computeIfAbsent(
            framework.name(), _ -> Optional.ofNullable(framework.newBuilder(cache)))
        .orElse(null);
  }

  @Override
  public synchronized void close() {
    made.values().forEach(builder -> builder.ifPresent(SuiteBuilder::close));
  }
}
