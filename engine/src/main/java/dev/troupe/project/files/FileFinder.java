package dev.troupe.project.files;

import dev.troupe.input.ToolError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Walks a project for the files that globs match. */
public final class FileFinder {
  /** Folders of dependencies and build output, entered only for a glob that spells them out. */
  private static final Set<String> SKIPPED =
      Set.of(
          "target",
          "node_modules",
          "Packages",
          "DevPackages",
          "ServerPackages",
          "luau_packages",
          "lune_packages",
          "roblox_packages",
          "roblox_server_packages");

  /** Java asks the system for each entry's kind, which is worth more threads in a large tree. */
  private static final int FOLDERS_FOR_ONE_THREAD = 100;

  /** Stands for the bytes of a name that are not UTF-8. */
  private static final char UNDECODED = '\uFFFD';

  private final Path root;
  private final boolean optimises;
  private final Map<Path, FolderListing> listings = new ConcurrentHashMap<>();

  /** Each folder is listed at most once in the finder's life. */
  public FileFinder(Path root) {
    this(root, false);
  }

  /**
   * If it {@code optimises}, a folder that has not changed since an earlier run is not listed at
   * all.
   */
  FileFinder(Path root, boolean optimises) {
    this.root = root;
    this.optimises = optimises;
  }

  /** Whether a walk leaves out a file or folder of this name, unless a glob spells it out. */
  public static boolean isSkipped(String name) {
    return (name.startsWith(".") && !name.equals(".spec")) || SKIPPED.contains(name);
  }

  /** Whether a path leads into a folder where a package manager installs. */
  public static boolean isInPackage(String path) {
    return packageFolderOf(path).isPresent();
  }

  /** The outermost such folder on a path. */
  public static Optional<String> packageFolderOf(String path) {
    int end = -1;
    for (String name : path.split("/", -1)) {
      end += name.length() + 1;
      if (SKIPPED.contains(name) && !name.equals("target")) {
        return Optional.of(path.substring(0, end));
      }
    }
    return Optional.empty();
  }

  /** Whether a folder is where Cargo or Maven would build. */
  public static boolean isBuildOutput(Path root, Path folder) {
    return folder.endsWith("target")
        && (root.equals(folder.getParent())
            || Files.exists(folder.resolveSibling("Cargo.toml"))
            || Files.exists(folder.resolveSibling("pom.xml")));
  }

  /** The matching files in {@link Paths#ORDER}. Hidden names and symbolic links are left out. */
  public List<String> find(Globs globs) {
    return findUnsorted(globs).stream().sorted(Paths.ORDER).toList();
  }

  Collection<String> findUnsorted(Globs globs) {
    var found = new ConcurrentLinkedQueue<String>();
    walk("", root, globs, globs.anchors().contains(""), found);
    for (String path : found) {
      if (path.indexOf(UNDECODED) >= 0 && !Files.exists(root.resolve(path))) {
        throw new ToolError(path + " has a name that is not UTF-8; rename it");
      }
    }
    return found;
  }

  private void walk(
      String folder, Path place, Globs globs, boolean isBelowAnchor, Queue<String> found) {
    FolderListing listing = listingOf(folder, place);
    if (isBelowAnchor) {
      found.addAll(listing.matching(globs));
    }
    var deeper = new ArrayList<Runnable>();
    for (var inner : listing.folders()) {
      if (isBelowAnchor
          && (!isSkipped(inner.name()) || isGameFolder(inner.name(), inner.place()))) {
        deeper.add(() -> walk(inner.path(), inner.place(), globs, true, found));
      } else if (globs.anchors().stream()
          .anyMatch(anchor -> Paths.isWithin(anchor, inner.path()))) {
        boolean isAnchor = globs.anchors().contains(inner.path());
        deeper.add(() -> walk(inner.path(), inner.place(), globs, isAnchor, found));
      }
    }
    boolean isLarge = listings.size() > FOLDERS_FOR_ONE_THREAD;
    (isLarge ? deeper.parallelStream() : deeper.stream()).forEach(Runnable::run);
  }

  /** In a Rojo project, an inner folder named target is more likely about aiming than building. */
  private boolean isGameFolder(String name, Path place) {
    return name.equals("target")
        && !isBuildOutput(root, place)
        && !listingOf("", root).matching(Globs.of("*.project.json")).isEmpty();
  }

  private FolderListing listingOf(String folder, Path place) {
    return listings.computeIfAbsent(
        place,
        _ -> optimises ? ListingCache.SHARED.of(folder, place) : new FolderListing(folder, place));
  }
}
