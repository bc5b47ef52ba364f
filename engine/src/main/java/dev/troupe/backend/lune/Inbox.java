package dev.troupe.backend.lune;

import dev.troupe.input.TextFile;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Messages to a Lune 0.8, which cannot read a line of its input. Each is a numbered file, which
 * {@code backends/lune.luau} reads before it says anything more.
 */
final class Inbox {
  /** The line with which such a process asks for one. */
  static final String REQUEST = "troupe: send messages as files";

  private final String prefix;
  private int count;
  private @Nullable Path last;

  Inbox(Path folder) {
    prefix = folder.resolve("message-" + UUID.randomUUID() + "-").toString();
  }

  /** With a message's number after it, this is the path of its file. */
  String prefix() {
    return prefix;
  }

  synchronized void put(byte[] message) {
    last = Path.of(prefix + ++count);
    TextFile.replace(last, message);
  }

  synchronized void clear() {
    if (last != null) {
      var _ = last.toFile().delete();
      last = null;
    }
  }
}
