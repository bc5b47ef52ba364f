package dev.troupe.report;

import dev.troupe.model.result.RunListener;

/** The reports that {@code --reporter} and {@code --report} can name. */
public enum Format {
  PRETTY,
  JSON,
  JUNIT,
  GITHUB,
  AGENT,
  BLOB,
  LCOV,
  HTML;

  /** Whether it reports coverage rather than tests. */
  public boolean isCoverage() {
    return this == LCOV || this == HTML;
  }

  public RunListener create(Console console, boolean verbose, Rerun rerun) {
    return switch (this) {
      case PRETTY -> new PrettyReport(console, new Presentation(verbose, null, false), rerun);
      case JSON -> new JsonReport(console);
      case JUNIT -> new JunitReport(console, rerun);
      case GITHUB -> new GithubReport(console, rerun);
      case AGENT -> new AgentReport(console, verbose, rerun);
      case BLOB -> new BlobReport(console, rerun.request());
      case LCOV -> CoverageReport.of(console, Lcov::of);
      case HTML -> new CoveragePage(console);
    };
  }
}
