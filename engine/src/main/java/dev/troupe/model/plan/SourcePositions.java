package dev.troupe.model.plan;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where in their sources to report what compiled modules do.
 *
 * @param statements by module, a map of all its statements
 * @param calls by spec, a map of only some lines, if it has no map of statements
 */
public record SourcePositions(Map<String, SourceMap> statements, Map<String, SourceMap> calls)
    implements PlanFact {
  private static final Pattern POSITION = Pattern.compile("\\.luau?(:(\\d{1,9}))");
  private static final int MAX_PATH_LENGTH = 512;

  /** The source's line for a module's, or 0 if it is not known. */
  public int lineOf(String module, int line) {
    SourceMap whole = statements.get(module);
    var statement = whole == null ? null : whole.statements().floorEntry(line);
    SourceMap some = calls.get(module);
    return statement != null
        ? statement.getValue()
        : some == null ? 0 : some.statements().getOrDefault(line, 0);
  }

  /**
   * The module's line that selects what this line of its source does: the last statement that
   * starts at or above it, or 0.
   */
  public int moduleLineOf(String module, int line) {
    SourceMap map = mapOf(module);
    return map == null
        ? 0
        : map.statements().entrySet().stream()
            .filter(statement -> statement.getValue() <= line)
            .max(Map.Entry.<Integer, Integer>comparingByValue().thenComparing(Map.Entry::getKey))
            .map(Map.Entry::getKey)
            .orElse(0);
  }

  /** Puts the source's path and line in place of each module's that is known. */
  public String inText(String text) {
    var translated = new StringBuilder();
    int done = 0;
    for (Matcher position = POSITION.matcher(text); position.find(); ) {
      // A path may hold spaces, so the longest that names a module is taken.
      for (int start = Math.max(done, position.start() - MAX_PATH_LENGTH);
          start < position.start();
          start++) {
        boolean mayStart = start == 0 || !continuesPath(text.charAt(start - 1));
        String module = mayStart ? text.substring(start, position.start(1)) : "";
        SourceMap map = mapOf(module);
        int line = map == null ? 0 : lineOf(module, Integer.parseInt(position.group(2)));
        if (map != null && line > 0) {
          translated.append(text, done, start).append(map.source()).append(':').append(line);
          done = position.end();
          break;
        }
      }
    }
    return translated.append(text, done, text.length()).toString();
  }

  private @Nullable SourceMap mapOf(String module) {
    return statements.getOrDefault(module, calls.get(module));
  }

  private static boolean continuesPath(char before) {
    return before == '/' || Character.isLetterOrDigit(before);
  }
}
