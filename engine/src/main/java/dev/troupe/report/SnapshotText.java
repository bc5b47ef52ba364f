package dev.troupe.report;

/** lest stores a table on one line, which makes a useless diff. This puts an entry on each line. */
public final class SnapshotText {
  private static final int MAX_INDENT = 40;

  private SnapshotText() {}

  public static String expand(String stored) {
    if (!stored.startsWith("{ ")) {
      return stored;
    }
    var text = new StringBuilder();
    int depth = 0;
    boolean inString = false;
    for (int i = 0; i < stored.length(); i++) {
      char unit = stored.charAt(i);
      if (inString && unit == '\\' && i + 1 < stored.length()) {
        text.append(unit).append(stored.charAt(++i));
      } else if (!inString && (stored.startsWith("{ ", i) || stored.startsWith(", ", i))) {
        depth += unit == '{' ? 1 : 0;
        text.append(stored.charAt(i++)).append(newLine(depth));
      } else if (!inString && stored.startsWith(" }", i)) {
        text.append(',').append(newLine(--depth)).append(stored.charAt(++i));
      } else {
        inString ^= unit == '"';
        text.append(unit);
      }
    }
    return text.toString();
  }

  private static String newLine(int depth) {
    return "\n" + "  ".repeat(Math.clamp(depth, 0, MAX_INDENT));
  }
}
