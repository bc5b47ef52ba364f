package dev.troupe.report;

import dev.troupe.model.result.Coverage;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Resources;

/** Coverage as one HTML page that needs no other file and runs no script. */
final class CoveragePage {
  private CoveragePage() {}

  static String of(Coverage coverage) {
    var page = new StringBuilder(Resources.text("troupe/coverage.html"));
    page.append("<h1>Coverage ")
        .append(percent(coverage.percent()))
        .append("</h1>\n<p>")
        .append(coverage.covered())
        .append(" of ")
        .append(Words.count(coverage.lines(), "line"));
    page.append(" ran, in ")
        .append(Words.count(coverage.files().size(), "file"))
        .append(". Choose a file to see its lines.</p>\n");
    for (var file : coverage.files()) {
      page.append("<details><summary><span class=\"path\">")
          .append(Words.markup(file.path(), false))
          .append("</span><span>");
      page.append(file.covered())
          .append('/')
          .append(file.hits().size())
          .append(
              "</span><meter min=\"0\" max=\"100\" low=\"50\" high=\"80\" optimum=\"100\" value=\"");
      page.append(Math.round(file.percent()))
          .append("\"></meter><span>")
          .append(percent(file.percent()))
          .append("</span></summary>\n<table>\n");
      String[] lines = file.source().text().stripTrailing().split("\r?\n", -1);
      for (int line = 1; line <= lines.length; line++) {
        Long hits = file.hits().get(line);
        page.append(
                hits == null ? "<tr>" : hits == 0 ? "<tr class=\"missed\">" : "<tr class=\"hit\">")
            .append("<td>")
            .append(line)
            .append("<td>");
        page.append(hits == null ? "" : hits + "×")
            .append("<td>")
            .append(Words.markup(lines[line - 1], false))
            .append('\n');
      }
      page.append("</table></details>\n");
    }
    for (String path : coverage.unmeasured()) {
      page.append("<p class=\"path\">")
          .append(Words.markup(path, false))
          .append(" is reached only on backends that are not measured.</p>\n");
    }
    return page.toString();
  }

  private static String percent(double value) {
    return Words.decimal(value, 1) + "%";
  }
}
