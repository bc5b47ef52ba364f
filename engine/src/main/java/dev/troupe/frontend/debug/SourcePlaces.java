package dev.troupe.frontend.debug;

import dev.troupe.model.plan.CompiledCode;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.plan.SourceMap;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Turns a place in an editor's file into one in a loaded module, and back. They differ for compiled
 * TypeScript.
 */
record SourcePlaces(Path root, Map<String, SourceMap> sourceMaps) {
  /** {@code path} is a project path. */
  record Place(String path, int line) {}

  static SourcePlaces of(Workspace workspace, Plan plan) {
    var maps = new HashMap<String, SourceMap>();
    plan.all(CompiledCode.class).forEach(code -> maps.putAll(code.sourceMaps()));
    return new SourcePlaces(workspace.root(), maps);
  }

  /** An editor may reach the project through a link, or spell it in another letter case. */
  Place inModule(Path file, int line) {
    String path = Paths.of(real(root), real(file));
    for (var module : sourceMaps.entrySet()) {
      if (module.getValue().source().equals(path)) {
        return new Place(
            module.getKey(),
            module.getValue().statements().entrySet().stream()
                .filter(statement -> statement.getValue() >= line)
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Integer.MAX_VALUE));
      }
    }
    return new Place(path, line);
  }

  Place inSource(String module, int line) {
    SourceMap map = sourceMaps.get(module);
    var statement = map == null ? null : map.statements().floorEntry(line);
    return map == null || statement == null
        ? new Place(module, line)
        : new Place(map.source(), statement.getValue());
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException _) {
      // What does not exist is never loaded.
      return path;
    }
  }
}
