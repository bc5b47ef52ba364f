package dev.troupe.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * From saving one module of the wide project to its verdict in watch mode, beside lest's full run.
 */
final class WatchLatency implements Benchmark {
  @Override
  public String name() {
    return "watch";
  }

  @Override
  public String run(Bench bench) throws IOException, InterruptedException {
    Path project = Workload.WIDE.generate(bench);
    Path lest = bench.lest();
    var full = new ArrayList<Double>();
    for (int run = 0; lest != null && run < bench.runs(); run++) {
      full.add(bench.time(bench.other(project, lest, List.of())).seconds());
    }
    var saves = new ArrayList<Double>();
    Process watch = bench.warm(project, List.of("--watch")).start();
    try (BufferedReader output = watch.inputReader(UTF_8)) {
      awaitVerdict(output, Workload.WIDE.tests());
      for (int run = 0; run < bench.runs(); run++) {
        Thread.sleep(500);
        long began = System.nanoTime();
        Files.writeString(
            project.resolve(Shapes.wideModule(run * 37 % 1000) + ".luau"),
            "-- saved\n",
            StandardOpenOption.APPEND);
        awaitVerdict(output, Shapes.WIDE_TESTS);
        saves.add((System.nanoTime() - began) / 1e9);
      }
    } finally {
      watch.destroy();
    }
    double save = Bench.median(saves);
    return String.format(Locale.ROOT, "save to verdict %.3f s", save)
        + (lest == null
            ? ""
            : String.format(Locale.ROOT, " (%.3f of lest's full run)", save / Bench.median(full)));
  }

  private static void awaitVerdict(BufferedReader output, int tests) throws IOException {
    String line;
    do {
      line = output.readLine();
    } while (line != null && !line.startsWith("Tests:"));
    if (line == null || !line.endsWith(" " + tests + " passed, " + tests + " total")) {
      throw new IllegalStateException(
          "watch mode gave \"" + line + "\", but " + tests + " tests should have passed");
    }
  }
}
