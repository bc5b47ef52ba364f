package dev.troupe.report;

import dev.troupe.model.result.Coverage;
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

/** Coverage as lest prints it: a table, or an lcov tracefile. */
public final class CoverageReport {
  private static final int MAX_RANGES = 8;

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

  static String lcov(Coverage coverage) {
    var text = new StringBuilder();
    for (var file : coverage.files()) {
      text.append("TN:\nSF:").append(file.path().replace('\n', '?')).append('\n');
      file.hits()
          .forEach(
              (line, hits) ->
                  text.append("DA:").append(line).append(',').append(hits).append('\n'));
      text.append("LF:")
          .append(file.hits().size())
          .append("\nLH:")
          .append(file.covered())
          .append("\nend_of_record\n");
    }
    return text.toString();
  }

  private record Row(String file, String lines, String percent, Style style) {
    Row(String file, int covered, int lines, double percent) {
      this(
          Words.line(file, 300),
          covered + "/" + lines,
          Words.decimal(percent, 1) + "%",
          percent >= 80 ? Style.GREEN : percent >= 50 ? Style.YELLOW : Style.RED);
    }
  }

  private static String table(Console console, Coverage coverage) {
    var rows = new ArrayList<>(List.of(new Row("File", "Lines", "Covered", Style.BOLD)));
    coverage
        .files()
        .forEach(
            file ->
                rows.add(new Row(file.path(), file.covered(), file.hits().size(), file.percent())));
    coverage
        .unmeasured()
        .forEach(path -> rows.add(new Row(Words.line(path, 300), "—", "—", Style.DIM)));
    rows.add(
        coverage.files().isEmpty()
            ? new Row("All files", "—", "—", Style.DIM)
            : new Row("All files", coverage.covered(), coverage.lines(), coverage.percent()));
    int[] widths = {widest(rows, Row::file), widest(rows, Row::lines), widest(rows, Row::percent)};
    var text =
        new StringBuilder("\n" + console.paint(Style.BOLD, "Coverage:") + "\n")
            .append(rule(widths, "┌┬┐"));
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      text.append(i == 1 || i == rows.size() - 1 ? rule(widths, "├┼┤") : "");
      text.append("│ ").append(row.file).repeat(' ', widths[0] - row.file.length());
      text.append(" │ ").repeat(' ', widths[1] - row.lines.length()).append(row.lines);
      text.append(" │ ")
          .repeat(' ', widths[2] - row.percent.length())
          .append(console.paint(row.style, row.percent))
          .append(" │\n");
    }
    text.append(rule(widths, "└┴┘"));
    for (var file : coverage.files()) {
      if (file.covered() < file.hits().size()) {
        text.append(
                console.paint(
                    Style.DIM, "  " + Words.line(file.path(), 300) + " missed: " + missed(file)))
            .append('\n');
      }
    }
    return text.toString();
  }

  private static String missed(Coverage.FileLines file) {
    var lines = new BitSet();
    file.hits().forEach((line, hits) -> lines.set(line, hits == 0));
    var ranges = new ArrayList<String>();
    for (int first = lines.nextSetBit(0); first >= 0 && ranges.size() <= MAX_RANGES; ) {
      int end = lines.nextClearBit(first);
      ranges.add(
          ranges.size() == MAX_RANGES
              ? "…"
              : end == first + 1 ? "" + first : first + "-" + (end - 1));
      first = lines.nextSetBit(end);
    }
    return String.join(", ", ranges);
  }

  private static int widest(List<Row> rows, Function<Row, String> cell) {
    return rows.stream().mapToInt(row -> cell.apply(row).length()).max().orElse(0);
  }

  private static String rule(int[] widths, String joints) {
    return Arrays.stream(widths)
        .mapToObj(width -> "─".repeat(width + 2))
        .collect(
            Collectors.joining(
                joints.substring(1, 2), joints.substring(0, 1), joints.substring(2) + "\n"));
  }
}
