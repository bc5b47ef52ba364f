package dev.troupe.cli;

import dev.troupe.input.Spelling;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.RunListener;
import dev.troupe.report.Console;
import dev.troupe.report.CoverageReport;
import dev.troupe.report.Diagnostics;
import dev.troupe.report.FileReport;
import dev.troupe.report.Format;
import dev.troupe.report.LiveOutput;
import dev.troupe.report.LiveProgress;
import dev.troupe.report.Presentation;
import dev.troupe.report.PrettyReport;
import dev.troupe.report.Rerun;
import dev.troupe.report.TimeLeft;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose reports, and where each goes. */
final class ReportOptions {
  private static final String COVERAGE_PAGE = "coverage/index.html";

  private enum CoverageFormat {
    TABLE,
    LCOV,
    HTML
  }

  @Option(
      names = "--reporter",
      paramLabel = "FORMAT",
      description =
          "The report on standard output: pretty (the default), json, junit, github or agent.")
  String reporter = "pretty";

  @Option(
      names = "--report",
      paramLabel = "FORMAT=FILE",
      description =
          "Also write a report to a file: any of those, lcov or html for coverage, or blob for `troupe merge`. May be repeated.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--coverage-format",
      paramLabel = "FORMAT",
      description =
          "table (the default), lcov on standard output, or html in " + COVERAGE_PAGE + ".")
  String coverageFormat = "table";

  @Option(
      names = {"-v", "--verbose"},
      description = "List every test, every failure and all output.")
  boolean verbose;

  @Option(names = "--no-capture", description = "Show what tests print as they print it.")
  boolean outputIsLive;

  @Option(names = "--slowest", paramLabel = "N", description = "List the N slowest tests.")
  @Nullable Integer slowest;

  record Destination<F>(F format, String file) {}

  /** Whether a report of coverage was asked for, which turns coverage on. */
  boolean wantsCoverage() {
    return coverageFormat() != CoverageFormat.TABLE
        || destinations().stream().anyMatch(destination -> destination.format.isCoverage());
  }

  void refuseToOverwrite(Path directory, List<String> inputs) {
    for (var destination : destinations()) {
      Path file = directory.resolve(destination.file).normalize();
      if (inputs.stream().anyMatch(input -> directory.resolve(input).normalize().equals(file))) {
        throw new ToolError(
            "a report would overwrite " + destination.file + "; give it another file");
      }
    }
  }

  void emptyFiles(Path directory) {
    // Programs read the other reports. A page is for a person, who has seen the error.
    destinations().stream()
        .filter(destination -> destination.format != Format.HTML)
        .forEach(destination -> FileReport.empty(directory.resolve(destination.file)));
  }

  /** New listeners for one run. */
  List<RunListener> listeners(Console console, RunRequest request, Path directory) {
    Format main = Spelling.choose("reporter", reporter, Format.class);
    var coverage = request.mode() == Recipe.Mode.COVER ? coverageFormat() : CoverageFormat.TABLE;
    if (main.isCoverage()) {
      throw new ToolError("--reporter is for tests; use --coverage --coverage-format " + reporter);
    }
    if (slowest != null && slowest < 0) {
      throw new ToolError("--slowest takes a number of tests, such as 10");
    }
    Console reports = coverage == CoverageFormat.LCOV ? console.onErrorStream() : console;
    var rerun = new Rerun(request, directory);
    var listeners =
        new ArrayList<RunListener>(
            List.of(
                request.policy().seeds() == null
                    ? new LiveProgress(reports, main == Format.PRETTY)
                    : new TimeLeft(
                        main == Format.PRETTY ? reports : reports.onErrorStream(), "run"),
                main == Format.PRETTY
                    ? new PrettyReport(
                        reports, new Presentation(verbose, slowest, outputIsLive), rerun)
                    : main.create(reports, verbose, rerun)));
    if (coverage == CoverageFormat.LCOV) {
      listeners.add(Format.LCOV.create(console, verbose, rerun));
    } else if (main == Format.PRETTY) {
      listeners.add(CoverageReport.table(console));
    }
    if (outputIsLive) {
      listeners.add(new LiveOutput(main == Format.PRETTY ? reports : console.onErrorStream()));
    }
    listeners.add(new Diagnostics(console));
    for (var destination : destinations()) {
      listeners.addAll(
          FileReport.of(
              destination.format, directory.resolve(destination.file), console, rerun, false));
    }
    if (coverage == CoverageFormat.HTML) {
      listeners.addAll(
          FileReport.of(
              Format.HTML, request.project().root().resolve(COVERAGE_PAGE), console, rerun, true));
    }
    return listeners;
  }

  private CoverageFormat coverageFormat() {
    return Spelling.choose("coverage format", coverageFormat, CoverageFormat.class);
  }

  private List<Destination<Format>> destinations() {
    return destinations(files, Format.class);
  }

  /** Reads each {@code FORMAT=FILE}. */
  static <F extends Enum<F>> List<Destination<F>> destinations(
      List<String> files, Class<F> formats) {
    var destinations = new ArrayList<Destination<F>>();
    for (String pair : files) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2 || parts[1].isEmpty()) {
        throw new ToolError(
            "--report takes FORMAT=FILE, such as junit=results.xml, but was given \""
                + pair
                + "\"");
      } else if (destinations.stream().anyMatch(other -> other.file.equals(parts[1]))) {
        throw new ToolError("two reports would go to " + parts[1] + "; give each its own file");
      }
      destinations.add(
          new Destination<>(Spelling.choose("report format", parts[0], formats), parts[1]));
    }
    return destinations;
  }
}
