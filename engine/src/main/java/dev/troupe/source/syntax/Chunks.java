package dev.troupe.source.syntax;

import dev.troupe.luau.Chunk;
import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Source;

/** Compiled code, kept by content for as long as the process lives and there is room. */
public final class Chunks {
  private static final long CAPACITY_BYTES = 128 << 20;
  private static final ContentCache<Chunk> PLAIN =
      new ContentCache<>(CAPACITY_BYTES, Chunks::weigh);

  private Chunks() {}

  public static Chunk of(Source source) {
    return PLAIN.get(source, content -> Chunk.compile(content.bytes(), false));
  }

  private static long weigh(Chunk chunk) {
    return chunk.size() + 256L;
  }
}
