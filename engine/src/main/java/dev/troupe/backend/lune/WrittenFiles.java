package dev.troupe.backend.lune;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.project.files.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * A run's files as the last block to write any left them. The run's workers on one runtime share
 * it. Thread-safe.
 */
final class WrittenFiles {
  private volatile @Nullable Workspace latest;

  Workspace orElse(Workspace unwritten) {
    return requireNonNullElse(latest, unwritten);
  }

  void changed(Workspace files) {
    latest = files.afresh();
  }
}
