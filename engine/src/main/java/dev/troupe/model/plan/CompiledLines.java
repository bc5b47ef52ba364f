package dev.troupe.model.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Where the lines of a run's modules were written. A module with no map is its own source.
 *
 * @param isUnmapped whether some suite was compiled in a way that gave no maps
 */
public record CompiledLines(Map<String, SourceMap> maps, boolean isUnmapped) {
  public static CompiledLines of(List<CompiledCode> compiled) {
    var maps = new HashMap<String, SourceMap>();
    compiled.forEach(code -> maps.putAll(code.sourceMaps()));
    return new CompiledLines(maps, compiled.stream().anyMatch(code -> code.sourceMaps().isEmpty()));
  }

  public String sourceOf(String module) {
    SourceMap map = maps.get(module);
    return map == null ? module : map.source();
  }

  /** The source's line at which the statement that holds a module's line starts. */
  public int lineOf(String module, int line) {
    SourceMap map = maps.get(module);
    if (map == null) {
      return line;
    }
    var statement = map.statements().floorEntry(line);
    return statement == null ? 1 : statement.getValue();
  }

  /** All the source's lines that may have given a module's line, up to the next statement. */
  public IntStream linesOf(String module, int line, int lastOfSource) {
    SourceMap map = maps.get(module);
    int first = lineOf(module, line);
    return map == null
        ? IntStream.of(line)
        : IntStream.range(
            first,
            map.statements().values().stream()
                .filter(start -> start > first)
                .reduce(lastOfSource + 1, Math::min));
  }
}
