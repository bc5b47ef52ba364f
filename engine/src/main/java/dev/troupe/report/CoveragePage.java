package dev.troupe.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.model.plan.Plan;
import dev.troupe.model.result.Coverage;
import dev.troupe.model.result.Coverage.FileHits;
import dev.troupe.model.result.Coverage.Measure;
import dev.troupe.model.result.Coverage.Share;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Resources;
import dev.troupe.project.files.Workspace;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Coverage as one HTML page that needs no other file. Its one script sorts the files. A run that
 * ends before it has a plan, as for a mistyped path, prints nothing.
 */
final class CoveragePage implements RunListener {
  private final Console console;
  private final StringBuilder page = new StringBuilder();
  private boolean isPlanned;

  CoveragePage(Console console) {
    this.console = console;
  }

  @Override
  public void planned(Workspace workspace, Plan plan) {
    isPlanned = true;
  }

  @Override
  public void finished(RunResult result) {
    if (!isPlanned) {
      return;
    }
    String script = Resources.text("troupe/coverage.js").replace("\r\n", "\n");
    page.append(Resources.text("troupe/coverage.html").replace("SCRIPT_HASH", hashOf(script)));
    Coverage coverage = result.coverage();
    boolean isMeasured = coverage != null && Measure.LINES.of(coverage).total() > 0;
    element("h1", "", isMeasured ? "Coverage" : "Nothing was measured");
    warnings(result).forEach(warning -> element("p", "warning", Words.sentence(warning)));
    if (coverage != null) {
      if (isMeasured) {
        totals(coverage);
        files(coverage.files());
      }
      paths(CoverageReport.neverLoaded(coverage), coverage.neverLoaded());
      paths("These are reached only on backends that are not measured.", coverage.unmeasured());
    }
    console.print(page.append("<script>").append(script).append("</script>\n").toString());
  }

  private static List<String> warnings(RunResult result) {
    var warnings = new ArrayList<String>();
    if (result.counts().failed() > 0) {
      warnings.add("this run failed " + Words.count(result.counts().failed(), "test") + ".");
    }
    if (result.coverage() == null) {
      result.notes().forEach(note -> warnings.add(note.text()));
    } else if (result.coverage().extent() != Coverage.Extent.WHOLE) {
      warnings.add("this was a partial run: only some of the tests were chosen.");
    }
    warnings.addAll(result.shortfalls());
    warnings.addAll(result.errors());
    return warnings;
  }

  private void totals(Coverage coverage) {
    page.append("<div class=\"totals\">");
    for (Measure measure : Measure.values()) {
      Share share = measure.of(coverage);
      page.append("<p>");
      element("b", "", share.percentText());
      page.append(measure.title()).append(' ').append(share.fraction()).append("</p>");
    }
    page.append("</div>\n");
    element(
        "p",
        "",
        Words.count(coverage.files().size(), "file")
            + ". Choose one to see its lines, or a heading to sort.");
  }

  private void files(List<FileHits> files) {
    page.append("<div class=\"row\" id=\"headings\">");
    element("button", "path", "File");
    for (Measure measure : Measure.values()) {
      element("button", "", measure.title());
    }
    page.append("</div>\n<div id=\"files\">\n");
    for (FileHits file : files) {
      page.append("<details><summary class=\"row\">");
      element("span", "path", file.path());
      for (Measure measure : Measure.values()) {
        share(measure.of(file));
      }
      page.append("</summary>\n");
      source(file);
      page.append("</details>\n");
    }
    page.append("</div>\n");
  }

  private void share(Share share) {
    page.append("<span data-percent=\"").append(share.percent()).append("\">");
    if (share.total() > 0) {
      element("small", "", share.fraction());
    }
    page.append(share.percentText());
    if (share.total() > 0) {
      page.append("<meter max=\"100\" low=\"50\" high=\"80\" optimum=\"100\" value=\"")
          .append(share.percent())
          .append("\"></meter>");
    }
    page.append("</span>");
  }

  private void source(FileHits file) {
    Map<Integer, List<String>> gaps = gaps(file);
    page.append("<table>\n");
    String[] lines = file.source().text().stripTrailing().split("\r?\n", -1);
    for (int line = 1; line <= lines.length; line++) {
      Long hits = file.hits().get(line);
      boolean isMissed = hits != null && hits == 0;
      List<String> missing = isMissed ? List.of() : gaps.getOrDefault(line, List.of());
      String kind = isMissed ? "missed" : !missing.isEmpty() ? "partly" : "hit";
      page.append(hits == null && missing.isEmpty() ? "<tr>" : "<tr class=\"" + kind + "\">")
          .append("<td>")
          .append(line)
          .append("<td>")
          .append(hits == null ? "" : hits + "×")
          .append("<td>")
          .append(Words.markup(lines[line - 1], false));
      missing.forEach(gap -> element("mark", "", gap));
      page.append('\n');
    }
    page.append("</table>");
  }

  /** By line, the branches and functions that never ran. */
  private static Map<Integer, List<String>> gaps(FileHits file) {
    var gaps = new HashMap<Integer, List<String>>();
    for (Coverage.Branch branch : file.branches()) {
      if (branch.hits() == 0) {
        gaps.computeIfAbsent(branch.line(), _ -> new ArrayList<>())
            .add(branch.label() + " never ran");
      }
    }
    for (Coverage.Calls function : file.functions()) {
      if (function.hits() == 0) {
        gaps.computeIfAbsent(function.line(), _ -> new ArrayList<>())
            .add(function.name() + " never called");
      }
    }
    return gaps;
  }

  private void paths(String heading, List<String> paths) {
    if (!paths.isEmpty()) {
      element("p", "", heading);
      page.append("<ul>");
      paths.forEach(path -> element("li", "path", path));
      page.append("</ul>\n");
    }
  }

  private void element(String tag, String kind, String text) {
    page.append('<')
        .append(tag)
        .append(kind.isEmpty() ? ">" : " class=\"" + kind + "\">")
        .append(Words.markup(text, false))
        .append("</")
        .append(tag)
        .append('>');
  }

  /** The page's policy lets only the script with this hash run. */
  private static String hashOf(String script) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
