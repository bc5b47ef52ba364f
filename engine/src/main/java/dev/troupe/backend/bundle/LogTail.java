package dev.troupe.backend.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.input.ToolError;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads the lines of a file that another program is still writing, or has yet to make. */
final class LogTail {
  private static final int PIECE_BYTES = 1 << 20;
  private static final int MAX_LINE_BYTES = 64 << 20;

  private final Path file;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final byte[] piece = new byte[PIECE_BYTES];
  private long position;

  LogTail(Path file) {
    this.file = file;
  }

  /**
   * Gives {@code lines} the whole lines in the next piece, and returns whether there was a piece.
   */
  boolean read(Consumer<String> lines) {
    int length;
    try (var log = new RandomAccessFile(file.toFile(), "r")) {
      log.seek(position);
      length = Math.max(log.read(piece), 0);
    } catch (FileNotFoundException _) {
      // On Windows this also means that the writer has it locked.
      return false;
    } catch (IOException e) {
      throw ToolError.cannot("read " + file, e);
    }
    position += length;
    for (int i = 0; i < length; i++) {
      if (piece[i] == '\n') {
        flush(lines);
      } else if (piece[i] != '\r' && line.size() < MAX_LINE_BYTES) {
        line.write(piece[i]);
      }
    }
    return length > 0;
  }

  /** Gives {@code lines} what follows the last line ending. */
  void flush(Consumer<String> lines) {
    lines.accept(line.toString(UTF_8));
    line.reset();
  }
}
