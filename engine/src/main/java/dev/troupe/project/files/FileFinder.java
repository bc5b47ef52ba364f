package dev.troupe.project.files;

import dev.troupe.input.ToolError;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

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
  private final Map<Path, List<Entry>> listings = new ConcurrentHashMap<>();

  /** Only a folder has a {@code place}, which holds its name exactly. */
  private record Entry(String path, String name, @Nullable Path place) {}

  /** Each folder is listed at most once in the finder's life. */
  public FileFinder(Path root) {
    this.root = root;
  }

  /** Whether a walk leaves out a file or folder of this name, unless a glob spells it out. */
  public static boolean isSkipped(String name) {
    return name.startsWith(".") || SKIPPED.contains(name);
  }

  /** Whether a path leads into a folder where a package manager installs. */
  public static boolean isInPackage(String path) {
    for (String name : path.split("/", -1)) {
      if (SKIPPED.contains(name) && !name.equals("target")) {
        return true;
      }
    }
    return false;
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
    var found = new ConcurrentLinkedQueue<String>();
    walk("", root, globs, globs.anchors().contains(""), found);
    for (String path : found) {
      if (path.indexOf(UNDECODED) >= 0 && !Files.exists(root.resolve(path))) {
        throw new ToolError(path + " has a name that is not UTF-8; rename it");
      }
    }
    return found.stream().sorted(Paths.ORDER).toList();
  }

  private void walk(
      String folder, Path place, Globs globs, boolean isBelowAnchor, Queue<String> found) {
    var deeper = new ArrayList<Runnable>();
    for (Entry entry : entriesOf(folder, place)) {
      Path inner = entry.place;
      if (inner == null) {
        if (isBelowAnchor && !entry.name.startsWith(".") && globs.matches(entry.path)) {
          found.add(entry.path);
        }
      } else if (isBelowAnchor && (!isSkipped(entry.name) || isGameFolder(entry.name, inner))) {
        deeper.add(() -> walk(entry.path, inner, globs, true, found));
      } else if (globs.anchors().stream().anyMatch(anchor -> Paths.isWithin(anchor, entry.path))) {
        boolean isAnchor = globs.anchors().contains(entry.path);
        deeper.add(() -> walk(entry.path, inner, globs, isAnchor, found));
      }
    }
    boolean isLarge = listings.size() > FOLDERS_FOR_ONE_THREAD;
    (isLarge ? deeper.parallelStream() : deeper.stream()).forEach(Runnable::run);
  }

  /** In a Rojo project, an inner folder named target is more likely about aiming than building. */
  private boolean isGameFolder(String name, Path place) {
    return name.equals("target")
        && !isBuildOutput(root, place)
        && entriesOf("", root).stream().anyMatch(entry -> entry.name.endsWith(".project.json"));
  }

  private List<Entry> entriesOf(String folder, Path place) {
    return listings.computeIfAbsent(place, _ -> list(folder, place));
  }

  /** On Windows a walk takes each kind from the listing, where asking is very slow. */
  private static List<Entry> list(String folder, Path place) {
    var entries = new ArrayList<Entry>();
    var visitor =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult visitFile(Path child, BasicFileAttributes kind) {
            String name = child.getFileName().toString();
            if (kind.isDirectory() || kind.isRegularFile()) {
              entries.add(
                  new Entry(
                      folder.isEmpty() ? name : folder + "/" + name,
                      name,
                      kind.isDirectory() ? child : null));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path child, IOException e) throws IOException {
            // What was deleted during the walk is no fault.
            return e instanceof NoSuchFileException
                ? FileVisitResult.CONTINUE
                : super.visitFileFailed(child, e);
          }
        };
    try {
      // The dot makes the walk enter a root that is a link.
      Files.walkFileTree(folder.isEmpty() ? place.resolve(".") : place, Set.of(), 1, visitor);
    } catch (IOException e) {
      throw ToolError.cannot("list " + place, e);
    }
    return entries;
  }
}
