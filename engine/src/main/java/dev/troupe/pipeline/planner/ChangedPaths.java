package dev.troupe.pipeline.planner;

import dev.troupe.project.files.Paths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a path is among those that changed, or leads to one. Git names files as they really
 * are.
 */
final class ChangedPaths {
  private static final int MAX_LINKS = 40;

  private final Path root;
  private final Set<String> changed;
  private final Map<String, Trail> trails = new HashMap<>();

  /** Where a path really leads, and whether a folder, link or file on the way there changed. */
  private record Trail(String end, boolean hasChanged) {}

  ChangedPaths(Path root, Set<String> changed) {
    this.root = root;
    this.changed = changed;
  }

  /** The path need not exist. A changed folder, such as a submodule, changes all that is in it. */
  boolean include(String path) {
    return follow(path, 0).hasChanged;
  }

  private Trail follow(String path, int links) {
    Trail trail = path.isEmpty() ? new Trail("", false) : trails.get(path);
    if (trail == null) {
      Trail folder = follow(Paths.parent(path), links);
      String here = Paths.join(folder.end, Paths.name(path));
      String target = links < MAX_LINKS ? targetOf(here) : null;
      Trail rest = target == null ? new Trail(here, false) : follow(target, links + 1);
      trail =
          new Trail(
              rest.end,
              folder.hasChanged
                  || changed.contains(here)
                  || changed.contains(path)
                  || rest.hasChanged);
      trails.put(path, trail);
    }
    return trail;
  }

  private @Nullable String targetOf(String path) {
    Path file = root.resolve(path);
    try {
      return Files.isSymbolicLink(file)
          ? Paths.of(root, file.resolveSibling(Files.readSymbolicLink(file)))
          : null;
    } catch (IOException _) {
      return null;
    }
  }
}
