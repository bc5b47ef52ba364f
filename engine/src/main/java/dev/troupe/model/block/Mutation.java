package dev.troupe.model.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/**
 * A change to one module, for one block alone. The file itself is never written.
 *
 * @param start the offset of the first byte that is replaced, after any byte order mark
 * @param limitMs how long the whole block may take, since the change may make it loop
 */
public record Mutation(String path, int start, int end, String replacement, long limitMs) {
  /** The changed source. Its lines keep their numbers. */
  public byte[] applyTo(byte[] source) {
    var changed = new ByteArrayOutputStream(source.length + replacement.length());
    changed.write(source, 0, start);
    changed.writeBytes(replacement.getBytes(UTF_8));
    for (int i = start; i < end; i++) {
      if (source[i] == '\n') {
        changed.write('\n');
      }
    }
    changed.write(source, end, source.length - end);
    return changed.toByteArray();
  }
}
