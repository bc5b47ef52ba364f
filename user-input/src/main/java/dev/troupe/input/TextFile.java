package dev.troupe.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Text files as editors save them. */
public final class TextFile {
  /** The largest file that is read as text. */
  public static final int MAX_BYTES = 64 << 20;

  private TextFile() {}

  /** The UTF-8 text of a file, less its byte order mark. */
  public static String read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new IOException("it is larger than the limit of 64 MiB");
      }
      String text = Files.readString(file);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (IOException e) {
      throw ToolError.cannot("read " + file, e);
    }
  }

  /** Writes a file and its folders. A reader, or a crash, sees all of the old text or the new. */
  public static void replace(Path file, String text) {
    replace(file, text.getBytes(UTF_8));
  }

  /** The same, for a file whose other bytes must stay as they are. */
  public static void replace(Path file, byte[] bytes) {
    try {
      if ((Files.exists(file) && !Files.isRegularFile(file))
          || file.startsWith("/dev/fd")
          || file.startsWith("/proc")) {
        // A device, a pipe or a descriptor must be written to and never replaced.
        Files.write(file, bytes, StandardOpenOption.APPEND);
        return;
      }
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      Files.createDirectories(target.getParent());
      String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
      Path draft = target.resolveSibling(".troupe-" + unique + ".tmp");
      try {
        Files.write(draft, bytes, StandardOpenOption.CREATE_NEW);
        if (Files.exists(target)
            && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        AtomicMove.replace(draft, target);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw ToolError.cannot("write " + file, e);
    }
  }
}
