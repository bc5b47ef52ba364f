package dev.troupe.source.resolve;

import dev.troupe.luau.Chunk;
import dev.troupe.luau.LuauVm;
import dev.troupe.project.files.Resources;
import dev.troupe.project.files.Source;
import java.util.Map;

/** Runs a {@code .config.luau} in a VM of its own, within Luau's limits for such files. */
final class ConfigScript {
  private static final long MEMORY_BYTES = 64L << 20;
  private static final Chunk READER =
      Chunk.compile(Resources.bytes("troupe/read_config.luau"), false);

  private ConfigScript() {}

  static Map<?, ?> aliases(String path, Source source) {
    var script = LuauVm.loadable(Chunk.compile(source.bytes(), false), "@" + path, false, false);
    return new LuauVm(MEMORY_BYTES, false).run(READER, _ -> script) instanceof Map<?, ?> aliases
        ? aliases
        : Map.of();
  }
}
