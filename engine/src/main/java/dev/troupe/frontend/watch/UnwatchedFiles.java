package dev.troupe.frontend.watch;

import dev.troupe.project.files.Paths;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Polls the files that passes have used and the {@link FileWatcher} cannot see: those outside the
 * root, behind a link, or in a folder that it leaves out.
 */
final class UnwatchedFiles {
  private final Path root;
  private final Set<String> considered = new HashSet<>();
  private final Map<String, String> stamps = new HashMap<>();

  UnwatchedFiles(Path root) {
    this.root = root;
  }

  void consider(Set<String> paths) {
    var linked = new HashMap<String, Boolean>();
    for (String path : paths) {
      if (considered.add(path)
          && (Paths.isOutside(path)
              || !FileWatcher.matters(root, Path.of(path))
              || isBehindLink(path, linked))) {
        stamps.put(path, stampOf(path));
      }
    }
  }

  List<String> changed() {
    return List.copyOf(stamps.keySet()).stream()
        .filter(path -> !Objects.equals(stamps.put(path, stampOf(path)), stamps.get(path)))
        .toList();
  }

  private boolean isBehindLink(String path, Map<String, Boolean> known) {
    for (String at = path; !at.isEmpty(); at = Paths.parent(at)) {
      if (known.computeIfAbsent(at, part -> Files.isSymbolicLink(root.resolve(part)))) {
        return true;
      }
    }
    return false;
  }

  private String stampOf(String path) {
    File file = root.resolve(path).toFile();
    return file.lastModified() + " " + file.length();
  }
}
