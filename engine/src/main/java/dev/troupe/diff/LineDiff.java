package dev.troupe.diff;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A diff whose lines start with {@code "- "}, {@code "+ "} or two spaces, removals first. */
public final class LineDiff {
  /** When more lines than this remain after the shared start and end, they are listed unmatched. */
  private static final int MAX_MATCHED_LINES = 4000;

  private LineDiff() {}

  /** Every line of the diff, each ended by a line feed. */
  public static String whole(String before, String after) {
    return String.join("\n", lines(before, after)) + "\n";
  }

  public static List<String> lines(String before, String after) {
    List<String> old = Arrays.asList(before.split("\n", -1));
    List<String> fresh = Arrays.asList(after.split("\n", -1));
    int shorter = Math.min(old.size(), fresh.size());
    int head = 0;
    while (head < shorter && old.get(head).equals(fresh.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && old.get(old.size() - 1 - tail).equals(fresh.get(fresh.size() - 1 - tail))) {
      tail++;
    }
    var lines = new ArrayList<String>();
    add(lines, "  ", old.subList(0, head));
    addMiddle(
        lines, old.subList(head, old.size() - tail), fresh.subList(head, fresh.size() - tail));
    add(lines, "  ", old.subList(old.size() - tail, old.size()));
    return lines;
  }

  /**
   * The changed lines with {@code context} lines around them; each gap becomes one {@code " …"}.
   */
  public static List<String> near(List<String> lines, int context) {
    var shown = new BitSet();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).startsWith(" ")) {
        shown.set(Math.max(i - context, 0), i + context + 1);
      }
    }
    var kept = new ArrayList<String>();
    for (int i = 0; i < lines.size(); i++) {
      if (shown.get(i)) {
        kept.add(lines.get(i));
      } else if (i == 0 || shown.get(i - 1)) {
        kept.add("  …");
      }
    }
    return kept;
  }

  private static void addMiddle(List<String> lines, List<String> old, List<String> fresh) {
    if (old.size() + fresh.size() > MAX_MATCHED_LINES) {
      add(lines, "- ", old);
      add(lines, "+ ", fresh);
      return;
    }
    for (var delta : DiffUtils.diff(old, fresh, true).getDeltas()) {
      if (delta.getType() == DeltaType.EQUAL) {
        add(lines, "  ", delta.getSource().getLines());
      } else {
        add(lines, "- ", delta.getSource().getLines());
        add(lines, "+ ", delta.getTarget().getLines());
      }
    }
  }

  private static void add(List<String> lines, String mark, List<String> more) {
    more.forEach(line -> lines.add(mark + line));
  }
}
