package dev.troupe.source.typescript;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.troupe.input.TextFile;
import dev.troupe.model.plan.SourceMap;
import dev.troupe.project.files.Paths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The source maps of a project's latest build. They are kept on disk, so that a run which compiles
 * nothing need not start the compiler.
 */
final class SourceMapFile {
  private SourceMapFile() {}

  /** What {@code origins.cjs} said of the files whose digest is {@code state}, if that was kept. */
  static Optional<String> read(Path storage, String state) {
    Path file = storage.resolve("origins");
    String text = Files.exists(file) ? TextFile.read(file) : "";
    return text.startsWith(state + "\n")
        ? Optional.of(text.substring(state.length()))
        : Optional.empty();
  }

  static void write(Path storage, String state, String json) {
    TextFile.replace(storage.resolve("origins"), state + "\n" + json);
  }

  /** The origin of each module that is what its source compiles to. */
  static Map<String, SourceMap> parse(Path root, String json) {
    var origins = new HashMap<String, SourceMap>();
    try {
      for (var module : new ObjectMapper().readTree(json).properties()) {
        var statements = new TreeMap<Integer, Integer>();
        module
            .getValue()
            .path("statements")
            .forEach(pair -> statements.put(pair.get(0).asInt(), pair.get(1).asInt()));
        String source = Paths.written(root, "", module.getValue().path("source").asText());
        origins.put(Paths.written(root, "", module.getKey()), new SourceMap(source, statements));
      }
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
    return origins;
  }
}
