package dev.troupe.backend.bundle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.ToolError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A folder for the files of one start of an engine, so that concurrent runs never share any. */
public final class ScratchFolder implements AutoCloseable {
  private static final Duration LEFT_OVER = Duration.ofDays(1);

  private final Path folder;

  public ScratchFolder(Path cache) {
    try {
      folder = Files.createTempDirectory(Files.createDirectories(cache.resolve("engines")), "run");
    } catch (IOException e) {
      throw ToolError.cannot("make a folder in " + cache, e);
    }
  }

  public Path file(String name) {
    return folder.resolve(name);
  }

  /** The file that the user has {@code named}, or else one in this folder. */
  public Path fileUnless(@Nullable Path named, String name) {
    return named != null ? named : file(name);
  }

  /** Writes a bundle's script to {@code file}, wherever that is. */
  public static Path write(Path file, Bundle bundle) {
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      return Files.write(file, bundle.script());
    } catch (IOException e) {
      throw ToolError.cannot("write " + file, e);
    }
  }

  /** On Windows an engine that is still quitting holds its files, so a later run deletes those. */
  @Override
  public void close() {
    delete(folder.toFile());
    for (File other : entriesOf(folder.toFile().getParentFile())) {
      if (System.currentTimeMillis() - other.lastModified() > LEFT_OVER.toMillis()) {
        delete(other);
      }
    }
  }

  private static void delete(File scratch) {
    for (File file : entriesOf(scratch)) {
      var _ = file.delete();
    }
    var _ = scratch.delete();
  }

  private static File[] entriesOf(File directory) {
    return requireNonNullElse(directory.listFiles(), new File[0]);
  }
}
