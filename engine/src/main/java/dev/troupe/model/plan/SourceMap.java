package dev.troupe.model.plan;

import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The source of one compiled module.
 *
 * @param statements the source's line for each line of the module at which a statement begins
 */
public record SourceMap(String source, NavigableMap<Integer, Integer> statements) {
  /**
   * A statement has the hits of the first line that it was compiled to. In a module that is not
   * valid, none has run.
   */
  public SortedMap<Integer, Long> translate(NavigableMap<Integer, Long> moduleHits) {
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

  /** The source's line for the first statement inside these lines of the module, if it has one. */
  public @Nullable Integer firstBetween(int line, int endLine) {
    var first = statements.higherEntry(line);
    return first != null && first.getKey() < endLine ? first.getValue() : null;
  }
}
