package dev.troupe.backend.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Tells the harness's messages from whatever else a runtime prints. A message is a mark, a JSON
 * list and the end of the line. The mark is random and specs never see it, so nothing that they
 * print can pass for a message; it may come in the middle of a line that something else began.
 */
public final class Frames {
  /** The longest message. Other text is passed on in pieces, so its lines have no limit. */
  public static final int MAX_MESSAGE_BYTES = 256 << 20;

  private static final int PIECE_BYTES = 64 << 10;

  public sealed interface Frame {}

  public record Message(Values values) implements Frame {}

  /** A line with its ending, or part of one. Bytes that are not UTF-8 are replaced. */
  public record Text(String text) implements Frame {}

  private final InputStream input;
  private final byte[] mark;
  private byte[] bytes = new byte[2 * PIECE_BYTES];
  private int start;
  private int end;

  public Frames(InputStream input, String mark) {
    this.input = input;
    this.mark = mark.getBytes(UTF_8);
  }

  public static String newMark() {
    return "@troupe-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  /** Blocks for the next frame. Returns null at the end, and throws if a message is damaged. */
  public @Nullable Frame next() throws IOException {
    for (int length = 0; has(length + 1); length++) {
      byte unit = bytes[start + length];
      if (unit == mark[0] && isMarkAt(length)) {
        return length == 0 ? message() : new Text(take(length));
      } else if (unit == '\n') {
        return new Text(take(length + 1));
      } else if (length >= PIECE_BYTES && ((unit & 0xC0) != 0x80 || length > PIECE_BYTES + 3)) {
        return new Text(take(length));
      }
    }
    return start == end ? null : new Text(take(end - start));
  }

  private boolean isMarkAt(int offset) throws IOException {
    for (int i = 1; i < mark.length; i++) {
      if (!has(offset + i + 1) || bytes[start + offset + i] != mark[i]) {
        return false;
      }
    }
    return true;
  }

  /** A message that the end of the stream cuts short is dropped. */
  private @Nullable Message message() throws IOException {
    start += mark.length;
    for (int length = 0; has(length + 1); length++) {
      if (bytes[start + length] == '\n') {
        return new Message(Json.message(take(length + 1)));
      }
    }
    start = end;
    return null;
  }

  private String take(int length) {
    start += length;
    return new String(bytes, start - length, length, UTF_8);
  }

  private boolean has(int length) throws IOException {
    return end - start >= length || readMore();
  }

  private boolean readMore() throws IOException {
    if (end - start >= MAX_MESSAGE_BYTES) {
      throw new IOException("it is longer than the limit of 256 MiB");
    } else if (start > 0) {
      System.arraycopy(bytes, start, bytes, 0, end - start);
      end -= start;
      start = 0;
    } else if (end == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    int count = input.read(bytes, end, bytes.length - end);
    end += Math.max(count, 0);
    return count > 0;
  }
}
