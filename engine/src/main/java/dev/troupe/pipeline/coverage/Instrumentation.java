package dev.troupe.pipeline.coverage;

import static java.util.Objects.requireNonNull;

import dev.troupe.luau.Chunk;
import dev.troupe.luau.LuauVm;
import dev.troupe.model.block.Event;
import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Resources;
import dev.troupe.project.files.Source;
import java.util.Arrays;

/** Asks the compiler which lines of a file it counts. */
final class Instrumentation {
  private static final long MEMORY_BYTES = 1L << 30;
  private static final Chunk READER =
      Chunk.compile(Resources.bytes("troupe/read_lines.luau"), false);
  private static final ContentCache<int[]> LINES =
      new ContentCache<>(32 << 20, lines -> 128 + 4L * lines.length);

  private Instrumentation() {}

  /** A file that does not compile has one line, which cannot have run. */
  static int[] linesOf(Source source) {
    return LINES.get(
        source,
        _ -> {
          Chunk chunk = Chunk.compile(source.bytes(), true);
          if (chunk.syntaxError() != null) {
            return new int[] {1};
          }
          Object pairs =
              new LuauVm(MEMORY_BYTES, false)
                  .run(READER, _ -> LuauVm.loadable(chunk, "=file", false, true));
          int[] lineHits = Event.Covered.numbersIn((byte[]) requireNonNull(pairs));
          var lines = new int[lineHits.length / 2];
          Arrays.setAll(lines, index -> lineHits[2 * index]);
          return lines;
        });
  }
}
