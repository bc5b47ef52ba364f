package dev.troupe.pipeline.coverage;

import dev.troupe.project.files.Workspace;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The modules of a run that were compiled from another language, whose coverage is their source's.
 */
public final class Origins {
  /**
   * The source of one module.
   *
   * @param statements the source's line for each line of the module at which a statement begins
   */
  public record Origin(String source, NavigableMap<Integer, Integer> statements) {
    /**
     * A statement has the hits of the first line that it was compiled to. In a module that is not
     * valid, none has run.
     */
    SortedMap<Integer, Long> translate(NavigableMap<Integer, Long> moduleHits) {
      var hits = new TreeMap<Integer, Long>();
      statements.forEach(
          (start, line) -> {
            var first = moduleHits.ceilingEntry(start);
            if (first != null && start.equals(statements.floorKey(first.getKey()))) {
              hits.merge(line, first.getValue(), Math::max);
            }
          });
      if (hits.isEmpty()) {
        statements.values().forEach(line -> hits.put(line, 0L));
      }
      return hits;
    }
  }

  private final Map<String, Origin> byModule = new ConcurrentHashMap<>();

  private Origins() {}

  /** Those of the run that {@code workspace} belongs to, by module. Whoever compiles adds them. */
  public static Map<String, Origin> of(Workspace workspace) {
    return workspace.derived(Origins.class, Origins.class, Origins::new).byModule;
  }
}
