package dev.troupe.cli;

import dev.troupe.input.ToolError;
import dev.troupe.project.config.CoverageMinimums;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how much coverage is enough. */
final class MinimumOptions {
  @Option(
      names = "--min",
      paramLabel = "PCT",
      description = "Fail if the coverage of lines is below PCT. Turns coverage on.")
  @Nullable Double lines;

  @Option(names = "--min-branches", paramLabel = "PCT", description = "The same for branches.")
  @Nullable Double branches;

  @Option(names = "--min-functions", paramLabel = "PCT", description = "The same for functions.")
  @Nullable Double functions;

  CoverageMinimums minimums() {
    return new CoverageMinimums(
        checked("--min", lines),
        checked("--min-branches", branches),
        checked("--min-functions", functions));
  }

  private static @Nullable Double checked(String option, @Nullable Double percent) {
    if (percent != null && !Double.isFinite(percent)) {
      throw new ToolError(option + " takes a percentage, such as 80");
    }
    return percent;
  }
}
