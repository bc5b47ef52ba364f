package dev.troupe.farm.node;

import dev.troupe.input.ToolError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * A node's own part of the cache. Several may share a machine, and each restart finds a warm one.
 */
final class NodeFolder implements AutoCloseable {
  private final Path folder;
  private final FileChannel lock;
  private final AtomicLong lastSandbox = new AtomicLong();
  private final Set<Path> discarded = ConcurrentHashMap.newKeySet();

  private NodeFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
    delete(sandboxes());
  }

  static NodeFolder claim(Path cache) {
    for (int number = 1; ; number++) {
      Path folder = cache.resolve("farm").resolve("node-" + number).toAbsolutePath().normalize();
      try {
        var lock =
            FileChannel.open(
                Files.createDirectories(folder).resolve("lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
        if (isFree(lock)) {
          return new NodeFolder(folder, lock);
        }
        lock.close();
      } catch (IOException e) {
        throw ToolError.cannot("use " + folder, e);
      }
    }
  }

  Path store() {
    return folder.resolve("store");
  }

  Path newSandbox() {
    return sandboxes().resolve(Long.toString(lastSandbox.incrementAndGet()));
  }

  /** A client's files are no business of the node's other users. Windows inherits the profile's. */
  static void createPrivate(Path sandbox) throws IOException {
    Files.createDirectories(sandbox);
    if (sandbox.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(sandbox, PosixFilePermissions.fromString("rwx------"));
    }
  }

  /**
   * Deletes a sandbox, and any that could not be deleted before: on Windows, a program holds its
   * folder until it has quite gone.
   */
  void discard(Path sandbox) {
    discarded.add(sandbox);
    discarded.forEach(NodeFolder::delete);
    discarded.removeIf(Files::notExists);
  }

  /** Deletes as much as it can, and follows no link. */
  static void delete(Path tree) {
    try (Stream<Path> paths = Files.walk(tree)) {
      for (Path path : paths.toList().reversed()) {
        var _ = path.toFile().delete();
      }
    } catch (IOException | UncheckedIOException _) {
      // It was never made, or is being deleted already.
    }
  }

  @Override
  public void close() {
    delete(sandboxes());
    try {
      lock.close();
    } catch (IOException e) {
      throw ToolError.cannot("unlock " + folder, e);
    }
  }

  private Path sandboxes() {
    return folder.resolve("sandboxes");
  }

  private static boolean isFree(FileChannel lock) throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException _) {
      return false;
    }
  }
}
