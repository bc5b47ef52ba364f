package dev.troupe.backend.lune;

import dev.troupe.input.TextFile;
import java.nio.file.Path;
import java.util.UUID;

/**
 * Messages to a Lune 0.8, which cannot read a line of its input. Each is a numbered file, which
 * {@code backends/lune.luau} deletes as it reads it. At most one is unread.
 */
final class Inbox {
  /** The line with which such a process asks for one. */
  static final String REQUEST = "troupe: send messages as files";

  private final String prefix;
  private int count;

  Inbox(Path folder) {
    prefix = folder.resolve("message-" + UUID.randomUUID() + "-").toString();
  }

  /** With a message's number after it, this is the path of its file. */
  String prefix() {
    return prefix;
  }

  synchronized void put(byte[] message) {
    TextFile.replace(Path.of(prefix + ++count), message);
  }

  synchronized void deleteUnread() {
    var _ = Path.of(prefix + count).toFile().delete();
  }
}
