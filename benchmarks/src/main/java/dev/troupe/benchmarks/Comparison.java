package dev.troupe.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Times lest, warm Troupe and cold Troupe on one workload, in turn, and checks that they agree. */
record Comparison(Workload workload) implements Benchmark {
  private static final int WARM_UPS = 3;
  private static final String EMPTY = "empty Java";

  /** Of coverage, only the lines: lest measures no branches or functions. */
  private static final Pattern VERDICT = Pattern.compile("(?m)^Tests: .*|All files[^%]*%");

  private interface Command {
    ProcessBuilder make() throws IOException;
  }

  @Override
  public String name() {
    return workload.name();
  }

  @Override
  public boolean isUsual() {
    return !workload.isStress();
  }

  @Override
  public String run(Bench bench) throws IOException, InterruptedException {
    Path project = workload.generate(bench);
    Path lest = bench.lest();
    var commands = new LinkedHashMap<String, Command>();
    if (lest != null) {
      commands.put("lest", () -> bench.other(project, lest, workload.arguments()));
    }
    commands.put("warm", () -> bench.warm(project, workload.arguments()));
    commands.put("cold", () -> bench.cold(project, workload.arguments()));
    for (int i = 0; i < WARM_UPS; i++) {
      bench.time(bench.warm(project, workload.arguments()));
    }
    boolean isTiny = workload.name().equals("tiny");
    if (isTiny) {
      commands.put(EMPTY, () -> emptyJava(bench));
    }
    Map<String, Double> seconds = timeInTurn(bench, commands);

    double empty = requireNonNullElse(seconds.remove(EMPTY), 0.0);
    var line = new StringBuilder();
    for (var entry : seconds.entrySet()) {
      line.append(String.format(Locale.ROOT, "%s %.3f s", entry.getKey(), entry.getValue()));
      if (!entry.getKey().equals("lest") && (isTiny || lest != null)) {
        double ratio =
            isTiny
                ? entry.getValue() / empty
                : requireNonNull(seconds.get("lest")) / entry.getValue();
        line.append(
            String.format(
                Locale.ROOT, isTiny ? " (%.1fx the time of empty Java)" : " (%.2fx)", ratio));
      }
      line.append("   ");
    }
    line.append("peak: cold ")
        .append(bench.peakMb(bench.cold(project, workload.arguments())))
        .append(" MB");
    if (lest != null) {
      line.append(", lest ")
          .append(bench.peakMb(bench.other(project, lest, workload.arguments())))
          .append(" MB");
    }
    return line + (isTiny ? String.format(Locale.ROOT, "   empty Java %.3f s", empty) : "");
  }

  private Map<String, Double> timeInTurn(Bench bench, Map<String, Command> commands)
      throws IOException, InterruptedException {
    var samples = new LinkedHashMap<String, List<Double>>();
    String agreed = null;
    for (int run = 0; run < bench.runs(); run++) {
      for (var command : commands.entrySet()) {
        Bench.Timed timed = bench.time(command.getValue().make());
        samples.computeIfAbsent(command.getKey(), _ -> new ArrayList<>()).add(timed.seconds());
        if (command.getKey().equals(EMPTY)) {
          continue;
        }
        String verdict =
            timed.exit()
                + VERDICT
                    .matcher(timed.output())
                    .results()
                    .map(found -> " " + found.group().replaceAll("\\s+", " "))
                    .collect(Collectors.joining());
        agreed = requireNonNullElse(agreed, verdict);
        if (!verdict.equals(agreed) || !verdict.contains(" " + workload.tests() + " total")) {
          throw new IllegalStateException(
              "%s on %s gave \"%s\", but %d tests and \"%s\" were expected"
                  .formatted(command.getKey(), name(), verdict, workload.tests(), agreed));
        }
      }
    }
    var medians = new LinkedHashMap<String, Double>();
    samples.forEach((name, times) -> medians.put(name, Bench.median(times)));
    return medians;
  }

  private static ProcessBuilder emptyJava(Bench bench) {
    return bench.other(
        bench.scratch(),
        Path.of(System.getProperty("java.home"), "bin", "java"),
        List.of("-cp", System.getProperty("java.class.path"), EmptyProgram.class.getName()));
  }
}
