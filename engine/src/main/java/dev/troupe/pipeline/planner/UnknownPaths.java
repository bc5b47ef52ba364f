package dev.troupe.pipeline.planner;

import dev.troupe.project.files.FileFinder;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The paths that git ignores, and so cannot say are unchanged. */
final class UnknownPaths {
  private final Set<String> named;
  private final Set<String> holders;
  private final ChangedPaths paths;
  private final List<String> code;

  UnknownPaths(Workspace workspace, Set<String> named) {
    this.named = named;
    holders = named.stream().map(Paths::parent).collect(Collectors.toSet());
    paths = new ChangedPaths(workspace.root(), named);
    code =
        named.stream()
            .filter(path -> isVisible(path) && (Paths.isLuau(path) || workspace.isFolder(path)))
            .toList();
  }

  /** Whether git ignores the root, or a folder above it. */
  boolean holdsProject() {
    return named.stream().anyMatch(path -> path.matches("(\\.\\./?)*"));
  }

  /** Installed packages do not count, since a lock file vouches for them. */
  boolean include(String path) {
    return includeEvenPackages(path) && !FileFinder.isInPackage(path);
  }

  boolean includeEvenPackages(String path) {
    return !named.isEmpty() && paths.include(path);
  }

  /** Whether git ignores the folder, or one of its entries. */
  boolean bearOn(String folder) {
    return holders.contains(folder) || includeEvenPackages(folder);
  }

  /** The modules and folders among them that a computed require could lead to. */
  List<String> code() {
    return code;
  }

  boolean isVisible(String path) {
    return Arrays.stream(path.split("/"))
        .allMatch(name -> name.equals("..") || !FileFinder.isSkipped(name));
  }
}
