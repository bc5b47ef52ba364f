package dev.troupe.pipeline.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.project.files.Workspace;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A snapshot file on disk. {@code path} is a project path. */
record SnapshotFile(Path root, String spec, String path, SnapshotFormat format) {
  /** The runs of one runner take turns, so that none writes over what another has just added. */
  private static final Object WRITING = new Object();

  /** The one that a spec has, or else the one that it would get. */
  static SnapshotFile of(Workspace workspace, SnapshotFormat format, String spec) {
    List<String> paths = format.filesOf(spec);
    for (String path : paths) {
      if (workspace.isFile(path)) {
        return new SnapshotFile(workspace.root(), spec, path, format);
      }
    }
    return new SnapshotFile(workspace.root(), spec, paths.getFirst(), format);
  }

  Map<String, String> read() {
    Path file = root.resolve(path);
    return Files.exists(file) ? format.parse(path, TextFile.read(file)) : Map.of();
  }

  /** Applies the changes to the file as it is now, which another run may have written since. */
  void change(Map<String, String> changes, List<String> removals) {
    synchronized (WRITING) {
      // Other processes take turns too. The snapshot file is replaced and so cannot hold a lock,
      // and
      // one that is past the end of the spec keeps nobody from reading that.
      try (var channel = FileChannel.open(root.resolve(spec), StandardOpenOption.WRITE);
          var _ = channel.lock(Long.MAX_VALUE - 1, 1, false)) {
        apply(changes, removals);
      } catch (IOException _) {
        // The spec is read-only or gone, or its file system has no locks.
        apply(changes, removals);
      }
    }
  }

  private void apply(Map<String, String> changes, List<String> removals) {
    var snapshots = new HashMap<>(read());
    removals.forEach(snapshots::remove);
    snapshots.putAll(changes);
    if (snapshots.isEmpty()) {
      delete();
    } else {
      write(format.render(snapshots).getBytes(UTF_8));
    }
  }

  private void write(byte[] bytes) {
    if (bytes.length > TextFile.MAX_BYTES) {
      throw new ToolError(
          "cannot write "
              + path
              + ": it would pass the limit of 64 MiB; take smaller snapshots, or split the spec");
    }
    TextFile.replace(root.resolve(path), bytes);
  }

  private void delete() {
    try {
      Files.deleteIfExists(root.resolve(path));
    } catch (IOException e) {
      throw ToolError.cannot("delete " + path, e);
    }
  }
}
