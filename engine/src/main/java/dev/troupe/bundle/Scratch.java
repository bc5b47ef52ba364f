package dev.troupe.bundle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.ToolError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder for the files of one start of an engine, so that concurrent runs never share any. */
public final class Scratch implements AutoCloseable {
  private final Path folder;

  public Scratch(Path cache) {
    try {
      folder = Files.createTempDirectory(Files.createDirectories(cache.resolve("engines")), "run");
    } catch (IOException e) {
      throw ToolError.cannot("make a folder in " + cache, e);
    }
  }

  public Path file(String name) {
    return folder.resolve(name);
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

  /** Deletes what it can: on Windows, an engine that is still quitting holds its files. */
  @Override
  public void close() {
    for (File file : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
      var _ = file.delete();
    }
    var _ = folder.toFile().delete();
  }
}
