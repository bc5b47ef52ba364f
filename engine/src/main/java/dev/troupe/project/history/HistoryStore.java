package dev.troupe.project.history;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Digest;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Keeps each project's history in a file of the cache folder, under a checksum. */
public final class HistoryStore {
  private static final int MAX_PROJECTS = 200;

  private final Path folder;

  public HistoryStore(Path cache) {
    folder = cache.resolve("history");
  }

  /** A missing or damaged file is an empty history. */
  public History load(Path root) {
    try {
      ByteBuffer bytes = CheckedFile.read(fileOf(root));
      return bytes == null ? new History() : History.decode(bytes);
    } catch (IOException _) {
      return new History();
    }
  }

  /** Applies {@code change} to the latest history. A cache that cannot be written is left out. */
  public synchronized void update(Path root, Consumer<History> change) {
    History history = load(root);
    change.accept(history);
    try {
      CheckedFile.write(fileOf(root), history.encode());
      if (!history.isKnown()) {
        dropOldest();
      }
    } catch (IOException | ToolError _) {
      // An old list of failures would make --failed skip new ones.
      var _ = fileOf(root).toFile().delete();
    }
  }

  public TouchStore touches(Path root) {
    return new TouchStore(folder.resolveSibling("touched"), root);
  }

  private void dropOldest() {
    File[] files = requireNonNullElse(folder.toFile().listFiles(), new File[0]);
    if (files.length > MAX_PROJECTS) {
      var byAge = new TreeMap<String, File>();
      for (File file : files) {
        byAge.put(HexFormat.of().toHexDigits(file.lastModified()) + file.getName(), file);
      }
      byAge.values().stream().limit(files.length - MAX_PROJECTS / 2L).forEach(File::delete);
    }
  }

  private Path fileOf(Path root) {
    return folder.resolve(Digest.of(root.toString()).hex());
  }
}
