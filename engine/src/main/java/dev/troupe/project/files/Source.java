package dev.troupe.project.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The content of a file, less its byte order mark. */
public final class Source {
  private final byte[] bytes;
  private final Digest digest;

  public Source(byte[] content) {
    boolean marked =
        content.length >= 3
            && content[0] == (byte) 0xEF
            && content[1] == (byte) 0xBB
            && content[2] == (byte) 0xBF;
    bytes = marked ? Arrays.copyOfRange(content, 3, content.length) : content;
    digest = Digest.of(bytes);
  }

  /** Luau's runtimes skip a first line that starts with #!, so here it is a comment. */
  static Source ofLuau(byte[] content) {
    var source = new Source(content);
    if (source.bytes.length < 2 || source.bytes[0] != '#' || source.bytes[1] != '!') {
      return source;
    }
    byte[] commented = source.bytes.clone();
    Arrays.fill(commented, 0, 2, (byte) '-');
    return new Source(commented);
  }

  /** The content itself, which the caller must not change. */
  public byte[] bytes() {
    return bytes;
  }

  public Digest digest() {
    return digest;
  }

  public String text() {
    return new String(bytes, UTF_8);
  }
}
