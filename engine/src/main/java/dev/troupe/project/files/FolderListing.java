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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The files and folders in one folder, without its links. Thread-safe. */
final class FolderListing {
  private static final int MAX_REMEMBERED_GLOBS = 32;

  private final List<String> files = new ArrayList<>();
  private final List<Subfolder> folders = new ArrayList<>();
  private final Map<List<String>, List<String>> matches = new ConcurrentHashMap<>();

  /** {@code path} is a project path, and {@code place} holds the name exactly. */
  record Subfolder(String path, String name, Path place) {}

  /** On Windows a walk takes each kind from the listing, where asking is very slow. */
  FolderListing(String folder, Path place) {
    var visitor =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult visitFile(Path child, BasicFileAttributes kind) {
            String name = child.getFileName().toString();
            String path = folder.isEmpty() ? name : folder + "/" + name;
            if (kind.isDirectory()) {
              folders.add(new Subfolder(path, name, child));
            } else if (kind.isRegularFile() && !name.startsWith(".")) {
              files.add(path);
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
  }

  int size() {
    return files.size() + folders.size();
  }

  List<Subfolder> folders() {
    return folders;
  }

  /** The project paths of the files that match and are not hidden. */
  List<String> matching(Globs globs) {
    List<String> known = matches.get(globs.patterns());
    if (known == null) {
      known = new ArrayList<>(0);
      for (String file : files) {
        if (globs.matches(file)) {
          known.add(file);
        }
      }
      if (matches.size() < MAX_REMEMBERED_GLOBS) {
        matches.put(globs.patterns(), known);
      }
    }
    return known;
  }
}
