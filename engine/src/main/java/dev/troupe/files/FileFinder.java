package dev.troupe.files;

import dev.troupe.input.ToolError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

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

  private final Path root;
  private final Map<String, List<Entry>> listings = new ConcurrentHashMap<>();

  private record Entry(String path, String name, boolean isFolder) {}

  /** Each folder is listed at most once in the finder's life. */
  public FileFinder(Path root) {
    this.root = root;
  }

  /** Whether a walk leaves out a file or folder of this name, unless a glob spells it out. */
  public static boolean isSkipped(String name) {
    return name.startsWith(".") || SKIPPED.contains(name);
  }

  /** The matching files in {@link Paths#ORDER}. Hidden names and symbolic links are left out. */
  public List<String> find(Globs globs) {
    var found = new ArrayList<String>();
    walk("", globs, globs.anchors().contains(""), found);
    found.sort(Paths.ORDER);
    return found;
  }

  private void walk(String folder, Globs globs, boolean isBelowAnchor, List<String> found) {
    for (Entry entry : listings.computeIfAbsent(folder, this::list)) {
      if (!entry.isFolder) {
        if (isBelowAnchor && !entry.name.startsWith(".") && globs.matches(entry.path)) {
          found.add(entry.path);
        }
      } else if (isBelowAnchor && (!isSkipped(entry.name) || isGameFolder(entry))) {
        walk(entry.path, globs, true, found);
      } else if (globs.anchors().stream().anyMatch(anchor -> Paths.isWithin(anchor, entry.path))) {
        walk(entry.path, globs, globs.anchors().contains(entry.path), found);
      }
    }
  }

  /** In a Rojo project, an inner folder named target is more likely about aiming than building. */
  private boolean isGameFolder(Entry folder) {
    return folder.name.equals("target")
        && !folder.path.equals(folder.name)
        && holds("", name -> name.endsWith(".project.json"))
        && !holds(
            Paths.parent(folder.path), name -> name.equals("Cargo.toml") || name.equals("pom.xml"));
  }

  private boolean holds(String folder, Predicate<String> name) {
    return listings.computeIfAbsent(folder, this::list).stream().map(Entry::name).anyMatch(name);
  }

  private List<Entry> list(String folder) {
    var entries = new ArrayList<Entry>();
    try (var children = Files.newDirectoryStream(root.resolve(folder))) {
      for (Path child : children) {
        String whole = child.toString();
        String name = whole.substring(whole.lastIndexOf(File.separatorChar) + 1);
        try {
          var kind =
              Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
          if (kind.isDirectory() || kind.isRegularFile()) {
            entries.add(
                new Entry(folder.isEmpty() ? name : folder + "/" + name, name, kind.isDirectory()));
          }
        } catch (NoSuchFileException _) {
          // It was deleted during the walk.
        }
      }
    } catch (IOException e) {
      throw ToolError.cannot("list " + root.resolve(folder), e);
    }
    return entries;
  }
}
