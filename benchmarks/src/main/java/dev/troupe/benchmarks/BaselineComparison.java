package dev.troupe.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Real projects on this build and on an earlier one, both warm. The two must count the same tests.
 * Verdicts may differ between releases, so both are shown.
 *
 * @param baseline the earlier build's launcher
 */
record BaselineComparison(@Nullable Path baseline, List<Path> projects) implements Benchmark {
  private static final int WARM_UPS = 1;
  private static final Pattern TESTS = Pattern.compile("(?m)^Tests: +(.*?(\\d+) total)");

  @Override
  public String name() {
    return "baseline";
  }

  @Override
  public boolean isUsual() {
    return baseline != null && !projects.isEmpty();
  }

  @Override
  public String run(Bench bench) throws IOException, InterruptedException {
    if (baseline == null || projects.isEmpty()) {
      return "name an earlier build with --baseline, and a project with --project";
    }
    var earlier =
        new Bench(
            baseline.toAbsolutePath(), null, bench.folder(name()), bench.runs(), bench.seed());
    var figures = new StringJoiner("; ");
    try {
      for (Path project : projects) {
        figures.add(project.getFileName() + ": " + measure(bench, earlier, bench.copyOf(project)));
      }
    } finally {
      earlier.stopDaemon();
    }
    return figures.toString();
  }

  private static String measure(Bench bench, Bench earlier, Path project)
      throws IOException, InterruptedException {
    var before = new ArrayList<Double>();
    var after = new ArrayList<Double>();
    String verdicts = "";
    for (int run = -WARM_UPS; run < bench.runs(); run++) {
      Bench.Timed old = earlier.time(earlier.warm(project, List.of()));
      Bench.Timed now = bench.time(bench.warm(project, List.of()));
      Matcher oldTests = TESTS.matcher(old.output());
      Matcher nowTests = TESTS.matcher(now.output());
      if (!oldTests.find() || !nowTests.find() || !oldTests.group(2).equals(nowTests.group(2))) {
        throw new IllegalStateException(
            "the builds ran different tests:\n" + old.output() + now.output());
      }
      verdicts = nowTests.group(1) + "; the baseline had " + oldTests.group(1);
      if (run >= 0) {
        before.add(old.seconds());
        after.add(now.seconds());
      }
    }
    return String.format(
        Locale.ROOT,
        "%.2f s, %.2fx the baseline (%s)",
        Bench.median(after),
        Bench.median(before) / Bench.median(after),
        verdicts);
  }
}
