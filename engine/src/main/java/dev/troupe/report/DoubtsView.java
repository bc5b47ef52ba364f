package dev.troupe.report;

import dev.troupe.model.result.Doubt;
import dev.troupe.model.result.Words;
import dev.troupe.report.Console.Style;
import java.util.List;

/** The doubts of a run, as the report for people lists them. */
final class DoubtsView {
  private static final int MAX_DOUBTS = 20;
  private static final int MAX_LINE = 300;

  private DoubtsView() {}

  static String of(Console console, List<Doubt> doubts, boolean verbose) {
    if (doubts.isEmpty()) {
      return "";
    }
    var text = new StringBuilder("\n" + console.paint(Style.BOLD, "Doubts:") + "\n");
    int shown = verbose ? doubts.size() : Math.min(doubts.size(), MAX_DOUBTS);
    for (Doubt doubt : doubts.subList(0, shown)) {
      text.append("\n  ")
          .append(console.paint(Style.YELLOW, "? " + Words.line(doubt.subject(), MAX_LINE)))
          .append("\n    ")
          .append(console.paint(Style.DIM, Words.line(Location.of(doubt).toString(), MAX_LINE)))
          .append("\n    ")
          .append(Words.line(doubt.text(), verbose ? Integer.MAX_VALUE : MAX_LINE))
          .append('\n');
    }
    if (shown < doubts.size()) {
      String more = Words.count(doubts.size() - shown, "more doubt");
      text.append("\n  ")
          .append(console.paint(Style.DIM, "… " + more + "; --verbose shows all"))
          .append('\n');
    }
    return text.toString();
  }
}
