package dev.troupe.report;

import dev.troupe.model.result.Coverage;
import dev.troupe.model.result.Coverage.FileHits;
import dev.troupe.model.result.Coverage.Measure;
import dev.troupe.model.result.Coverage.Share;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.Words;
import dev.troupe.report.Console.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Coverage as a table, whose first three columns are lest's. */
public final class CoverageReport {
  private static final int MAX_LISTED = 8;
  private static final int MAX_PATH = 300;
  private static final Cell DASH = new Cell("—", Style.DIM);

  private CoverageReport() {}

  public static RunListener table(Console console) {
    return of(console, coverage -> table(console, coverage));
  }

  static RunListener of(Console console, Function<Coverage, String> render) {
    return new RunListener() {
      @Override
      public void finished(RunResult result) {
        if (result.coverage() != null) {
          console.print(render.apply(result.coverage()));
        }
      }
    };
  }

  /** What to say if {@code coverage} has scripts that were never loaded. */
  static String neverLoaded(Coverage coverage) {
    int count = coverage.neverLoaded().size();
    return Words.count(count, "script")
        + " of the Rojo project "
        + (count == 1 ? "was" : "were")
        + " never loaded, and these figures leave "
        + (count == 1 ? "it" : "them")
        + " out. [coverage] include counts such files.";
  }

  private record Cell(String text, Style style) {
    Cell(String text, Share share) {
      this(
          text,
          share.total() == 0
              ? Style.DIM
              : share.percent() >= 80
                  ? Style.GREEN
                  : share.percent() >= 50 ? Style.YELLOW : Style.RED);
    }
  }

  /** {@code name} and {@code lines} are never coloured. */
  private record Row(String name, String lines, List<Cell> shares) {
    static Row of(String name, Function<Measure, Share> measured) {
      Share lines = measured.apply(Measure.LINES);
      return new Row(
          Words.line(name, MAX_PATH),
          lines.fraction(),
          List.of(
              new Cell(lines.percentText(), lines),
              both(measured.apply(Measure.BRANCHES)),
              both(measured.apply(Measure.FUNCTIONS))));
    }

    static Row unmeasured(String name) {
      return new Row(Words.line(name, MAX_PATH), DASH.text, List.of(DASH, DASH, DASH));
    }

    private static Cell both(Share share) {
      String percent = share.percentText();
      return share.total() == 0
          ? DASH
          : new Cell(share.fraction() + " ".repeat(7 - percent.length()) + percent, share);
    }

    List<String> texts() {
      return Stream.concat(Stream.of(name, lines), shares.stream().map(Cell::text)).toList();
    }
  }

  private static String table(Console console, Coverage coverage) {
    var rows = new ArrayList<Row>();
    rows.add(
        new Row(
            "File",
            "Lines",
            Stream.of("Covered", "Branches", "Functions")
                .map(title -> new Cell(title, Style.BOLD))
                .toList()));
    coverage.files().forEach(file -> rows.add(Row.of(file.path(), measure -> measure.of(file))));
    coverage.unmeasured().forEach(path -> rows.add(Row.unmeasured(path)));
    rows.add(
        coverage.files().isEmpty()
            ? Row.unmeasured("All files")
            : Row.of("All files", measure -> measure.of(coverage)));
    int[] widths = new int[rows.getFirst().texts().size()];
    for (Row row : rows) {
      List<String> texts = row.texts();
      Arrays.setAll(widths, column -> Math.max(widths[column], texts.get(column).length()));
    }
    var text =
        new StringBuilder("\n" + console.paint(Style.BOLD, "Coverage:") + "\n")
            .append(rule(widths, "┌┬┐"));
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      text.append(i == 1 || i == rows.size() - 1 ? rule(widths, "├┼┤") : "");
      text.append("│ ").append(row.name).repeat(' ', widths[0] - row.name.length());
      text.append(" │ ").repeat(' ', widths[1] - row.lines.length()).append(row.lines);
      int column = 2;
      for (Cell cell : row.shares) {
        text.append(" │ ")
            .repeat(' ', widths[column++] - cell.text.length())
            .append(console.paint(cell.style, cell.text));
      }
      text.append(" │\n");
    }
    text.append(rule(widths, "└┴┘"));
    var remarks = new ArrayList<String>();
    for (FileHits file : coverage.files()) {
      String missed = missed(file);
      if (!missed.isEmpty()) {
        remarks.add(Words.line(file.path(), MAX_PATH) + " missed: " + missed);
      }
    }
    if (!coverage.neverLoaded().isEmpty()) {
      remarks.add(neverLoaded(coverage));
    }
    remarks.forEach(remark -> text.append(console.paint(Style.DIM, "  " + remark)).append('\n'));
    return text.toString();
  }

  /** The lines that never ran, then what else was missed on lines that did. */
  private static String missed(FileHits file) {
    var lines = new BitSet();
    file.hits().forEach((line, hits) -> lines.set(line, hits == 0));
    var branches = new BitSet();
    file.branches().stream()
        .filter(branch -> branch.hits() == 0 && !lines.get(branch.line()))
        .forEach(branch -> branches.set(branch.line()));
    List<String> functions =
        file.functions().stream()
            .filter(function -> function.hits() == 0 && !lines.get(function.line()))
            .map(function -> function.name() + " on " + function.line())
            .toList();
    return Stream.of(
            listed("", ranges(lines)),
            listed("a branch on ", ranges(branches)),
            listed("never called: ", functions))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("; "));
  }

  private static String listed(String lead, List<String> items) {
    return items.isEmpty()
        ? ""
        : lead
            + String.join(", ", items.subList(0, Math.min(items.size(), MAX_LISTED)))
            + (items.size() > MAX_LISTED ? ", …" : "");
  }

  private static List<String> ranges(BitSet lines) {
    var ranges = new ArrayList<String>();
    for (int first = lines.nextSetBit(0); first >= 0 && ranges.size() <= MAX_LISTED; ) {
      int end = lines.nextClearBit(first);
      ranges.add(end == first + 1 ? "" + first : first + "-" + (end - 1));
      first = lines.nextSetBit(end);
    }
    return ranges;
  }

  private static String rule(int[] widths, String joints) {
    return Arrays.stream(widths)
        .mapToObj(width -> "─".repeat(width + 2))
        .collect(
            Collectors.joining(
                joints.substring(1, 2), joints.substring(0, 1), joints.substring(2) + "\n"));
  }
}
