package dev.troupe.project.history;

import dev.troupe.input.TextFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** A file of the cache folder that starts with a checksum of the rest. */
final class CheckedFile {
  private CheckedFile() {}

  /** Null if the file is missing or damaged. */
  static @Nullable ByteBuffer read(Path file) {
    try {
      var bytes = ByteBuffer.wrap(Files.readAllBytes(file));
      boolean intact =
          bytes.remaining() > 2 * Long.BYTES && bytes.getLong() == checksum(bytes.slice());
      return intact ? bytes : null;
    } catch (IOException _) {
      return null;
    }
  }

  static void write(Path file, byte[] body) {
    TextFile.replace(
        file,
        ByteBuffer.allocate(Long.BYTES + body.length)
            .putLong(checksum(ByteBuffer.wrap(body)))
            .put(body)
            .array());
  }

  private static long checksum(ByteBuffer bytes) {
    var sum = new CRC32();
    sum.update(bytes);
    return sum.getValue();
  }
}
