package dev.troupe.pipeline.diff;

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

  /** Reports cut long lines, so a difference further in than this might not be seen. */
  private static final int MAX_SHARED_START = 160;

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
   * For a reader: the changed lines with {@code context} lines around them, where each gap becomes
   * one {@code …}. What differs is made to show: spaces at the end of a line, escapes, and the far
   * end of a long line.
   */
  public static List<String> brief(String before, String after, int context) {
    var lines = new ArrayList<>(lines(before, after));
    for (int from = 0; from < lines.size(); ) {
      int removed = runOf(lines, from, '-');
      int added = runOf(lines, from + removed, '+');
      for (int i = from; i < from + Math.min(removed, added); i++) {
        cutSharedStart(lines, i, i + removed);
      }
      from += Math.max(removed + added, 1);
    }
    return near(lines, context).stream()
        .map(line -> line.startsWith(" ") ? line : marked(line))
        .toList();
  }

  private static int runOf(List<String> lines, int from, char mark) {
    int end = from;
    while (end < lines.size() && lines.get(end).charAt(0) == mark) {
      end++;
    }
    return end - from;
  }

  private static void cutSharedStart(List<String> lines, int old, int fresh) {
    int shared =
        Arrays.mismatch(
            lines.get(old).substring(2).toCharArray(), lines.get(fresh).substring(2).toCharArray());
    if (shared > MAX_SHARED_START) {
      for (int at : new int[] {old, fresh}) {
        String line = lines.get(at);
        lines.set(
            at,
            line.substring(0, 2)
                + "…"
                + line.substring(line.offsetByCodePoints(2 + shared, -MAX_SHARED_START / 4)));
      }
    }
  }

  private static String marked(String line) {
    int end = Math.max(line.stripTrailing().length(), 2);
    return line.substring(0, end).replace('\u001B', '␛')
        + line.substring(end).replace(' ', '·').replace('\t', '→');
  }

  private static List<String> near(List<String> lines, int context) {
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
