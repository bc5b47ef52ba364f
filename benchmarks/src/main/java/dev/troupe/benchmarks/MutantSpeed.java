package dev.troupe.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;

/**
 * {@code troupe mutate} beside editing the file and running warm {@code troupe} for each of a
 * sample of its mutants. The two must agree on every verdict.
 *
 * @param projects real projects, which are copied first
 */
record MutantSpeed(List<Path> projects) implements Benchmark {
  private static final int SAMPLE = 60;

  private record Located(String path, String source, JsonNode mutant) {}

  @Override
  public String name() {
    return "mutants";
  }

  @Override
  public boolean isUsual() {
    return !projects.isEmpty();
  }

  @Override
  public String run(Bench bench) throws IOException, InterruptedException {
    var figures = new StringJoiner("; ").setEmptyValue("name a project with --project");
    for (Path project : projects) {
      figures.add(project.getFileName() + ": " + measure(bench, bench.copyOf(project)));
    }
    return figures.toString();
  }

  private static String measure(Bench bench, Path project)
      throws IOException, InterruptedException {
    Path report = bench.scratch().resolve("mutants.json");
    var times = new ArrayList<Double>();
    for (int run = 0; run < bench.runs(); run++) {
      Bench.Timed timed =
          bench.time(bench.warm(project, List.of("mutate", "--report", "json=" + report)));
      if (timed.exit() != 0) {
        throw new IllegalStateException(timed.output());
      }
      times.add(timed.seconds());
    }
    var mutants = new ArrayList<Located>();
    for (var file : new ObjectMapper().readTree(report.toFile()).path("files").properties()) {
      file.getValue()
          .path("mutants")
          .forEach(
              mutant ->
                  mutants.add(
                      new Located(file.getKey(), file.getValue().path("source").asText(), mutant)));
    }
    // A mutant that loops would cost the other method a whole time limit, which flatters the ratio.
    var sample =
        new ArrayList<>(
            mutants.stream()
                .filter(each -> statusOf(each).matches("Killed|Survived|NoCoverage"))
                .toList());
    Collections.shuffle(sample, new Random(bench.seed()));
    var byHand = new ArrayList<Double>();
    for (Located each : sample.subList(0, Math.min(sample.size(), SAMPLE))) {
      byHand.add(editAndRun(bench, project, each));
    }
    double rate = mutants.size() / Bench.median(times);
    return String.format(
        Locale.ROOT,
        "%d mutants, %.0f a second, %.1fx editing and running; %d verdicts agree",
        mutants.size(),
        rate,
        rate * Bench.median(byHand),
        byHand.size());
  }

  private static double editAndRun(Bench bench, Path project, Located each)
      throws IOException, InterruptedException {
    String source = each.source;
    Bench.write(
        project,
        each.path,
        source.substring(0, offsetOf(source, each.mutant.at("/location/start")))
            + each.mutant.path("replacement").asText()
            + source.substring(offsetOf(source, each.mutant.at("/location/end"))));
    Bench.Timed timed = bench.time(bench.warm(project, List.of()));
    Bench.write(project, each.path, source);
    if (timed.exit() != (statusOf(each).equals("Killed") ? 1 : 0)) {
      throw new IllegalStateException(
          "a run exits with " + timed.exit() + " for " + each.path + " " + each.mutant);
    }
    return timed.seconds();
  }

  private static String statusOf(Located each) {
    return each.mutant.path("status").asText();
  }

  private static int offsetOf(String source, JsonNode position) {
    int offset = 0;
    for (int line = 1; line < position.path("line").asInt(); line++) {
      offset = source.indexOf('\n', offset) + 1;
    }
    return offset + position.path("column").asInt() - 1;
  }
}
