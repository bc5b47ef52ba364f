package dev.troupe.frontend.watch;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.FileFinder;
import dev.troupe.project.files.Paths;
import dev.troupe.source.resolve.AliasFiles;
import io.methvin.watcher.DirectoryChangeEvent;
import io.methvin.watcher.DirectoryChangeListener;
import io.methvin.watcher.DirectoryWatcher;
import io.methvin.watcher.visitor.FileTreeVisitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.regex.Pattern;
import org.slf4j.helpers.NOPLogger;

/** Tells of the files that are made, changed or deleted under a project's root. */
public final class FileWatcher implements AutoCloseable {
  private static final Set<String> HIDDEN_BUT_READ =
      Set.of(AliasFiles.JSON, AliasFiles.LUAU, ".env", ".vscode");

  private static final Pattern EDITOR_SCRATCH =
      Pattern.compile(".*(~|\\.sw[a-px]|\\.tmp|\\.bak|___jb_\\w+___)|#.*#|4913");

  /** Called on the watcher's own thread. */
  public interface Listener {
    /** A project path, of a file or a folder. */
    void changed(String path);

    /** The same, for one that is new or was replaced. */
    default void created(String path) {
      changed(path);
    }

    /** Some changes were missed, so anything may have changed. */
    void overflowed();

    void stopped(String reason);
  }

  private final DirectoryWatcher watcher;

  /** Starts watching before it returns. */
  public FileWatcher(Path projectRoot, Listener listener) {
    try {
      Path root = projectRoot.toRealPath();
      watcher =
          DirectoryWatcher.builder()
              .path(root)
              .fileHashing(false)
              .fileTreeVisitor(visitor(root))
              .listener(adapter(root, listener))
              .logger(NOPLogger.NOP_LOGGER)
              .build();
    } catch (IOException e) {
      throw ToolError.cannot("watch " + projectRoot, e);
    }
    var watching =
        watcher.watchAsync(task -> Thread.ofPlatform().daemon().name("troupe-watcher").start(task));
    var _ =
        watching.whenComplete(
            (_, failure) ->
                listener.stopped(
                    failure == null ? "its folder is gone" : String.valueOf(failure.getMessage())));
  }

  /** What npm and builds make can be huge, and holds no spec. Packages of Luau are watched. */
  static boolean matters(Path root, Path relative) {
    Path place = root;
    for (Path part : relative) {
      place = place.resolve(part);
      String name = part.toString();
      if ((name.startsWith(".") && !HIDDEN_BUT_READ.contains(name))
          || name.equals("node_modules")
          || FileFinder.isBuildOutput(root, place)
          || EDITOR_SCRATCH.matcher(name).matches()) {
        return false;
      }
    }
    return true;
  }

  private static DirectoryChangeListener adapter(Path root, Listener listener) {
    return event -> {
      if (event.eventType() == DirectoryChangeEvent.EventType.OVERFLOW) {
        listener.overflowed();
      } else if (!(event.isDirectory()
              && event.eventType() == DirectoryChangeEvent.EventType.MODIFY)
          && matters(root, root.relativize(event.path()))) {
        String path = Paths.of(root, event.path());
        if (event.eventType() == DirectoryChangeEvent.EventType.CREATE) {
          listener.created(path);
        } else {
          listener.changed(path);
        }
      }
    };
  }

  private static FileTreeVisitor visitor(Path root) {
    return (start, onFolder, onFile) ->
        Files.walkFileTree(
            start,
            new SimpleFileVisitor<>() {
              @Override
              public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
                  throws IOException {
                if (!matters(root, root.relativize(folder))) {
                  return FileVisitResult.SKIP_SUBTREE;
                }
                onFolder.call(folder);
                return FileVisitResult.CONTINUE;
              }

              @Override
              public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                  throws IOException {
                onFile.call(file);
                return FileVisitResult.CONTINUE;
              }

              @Override
              public FileVisitResult visitFileFailed(Path file, IOException cause) {
                // It was deleted during the walk, as happens in a branch switch.
                return FileVisitResult.CONTINUE;
              }
            });
  }

  @Override
  public void close() {
    try {
      watcher.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
