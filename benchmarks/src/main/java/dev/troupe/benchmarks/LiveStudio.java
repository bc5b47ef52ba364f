package dev.troupe.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Live sessions against the stand-in Studio: what a live run adds to a native one, and how blocks
 * that wait are shared. It needs {@code lune} and {@code rojo}.
 */
final class LiveStudio implements Benchmark {
  private static final int SESSIONS = 4;
  private static final int WAITING_SPECS = 16;
  private static final Pattern PORT = Pattern.compile("127\\.0\\.0\\.1:(\\d+)");
  private static final String SPEC = "require('@lest').it('passes', function() %s end)";

  @Override
  public String name() {
    return "studio";
  }

  @Override
  public String run(Bench bench) throws IOException, InterruptedException {
    Path project = generate(bench);
    int free;
    try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      free = probe.getLocalPort();
    }
    bench.time(bench.other(project, Path.of("rojo"), List.of("build", "--output", "place.rbxl")));
    troupe(bench, project, "Installed", "studio", "install", "--port", Integer.toString(free));
    String status = troupe(bench, project, "bridge", "studio", "status").output();
    String port = PORT.matcher(status).results().findFirst().orElseThrow().group(1);

    var studios = new ArrayList<Process>();
    try {
      openStudios(bench, project, port, studios, 1);
      double live = median(bench, project, bench.runs(), " 1 passed", "light");
      double embedded =
          median(bench, project, bench.runs(), " 1 passed", "light", "--backend", "native");
      double one = median(bench, project, 1, WAITING_SPECS + " passed", "waits");
      openStudios(bench, project, port, studios, SESSIONS);
      double four = median(bench, project, 1, WAITING_SPECS + " passed", "waits");
      return String.format(
          Locale.ROOT,
          "one live test %.3f s (%.3f s more than on native); %d sessions %.2fx one on blocks that wait",
          live,
          live - embedded,
          SESSIONS,
          one / four);
    } finally {
      studios.forEach(Process::destroyForcibly);
    }
  }

  private static Path generate(Bench bench) throws IOException {
    Path project = bench.folder("studio");
    Bench.write(
        project,
        "default.project.json",
        "{\"name\": \"bench\", \"tree\": {\"$className\": \"DataModel\"}}");
    var config = new StringBuilder();
    for (String suite : List.of("light", "waits")) {
      config.append(
          "[suites.%1$s]\ninclude = ['%1$s/*']\nbackend = 'studio'\nlive = true\n"
              .formatted(suite));
    }
    Bench.write(project, "troupe.toml", config);
    Bench.write(project, "light/a.spec.luau", SPEC.formatted(""));
    for (int spec = 0; spec < WAITING_SPECS; spec++) {
      Bench.write(project, "waits/" + spec + ".spec.luau", SPEC.formatted("task.wait(0.5)"));
    }
    return project;
  }

  private static void openStudios(
      Bench bench, Path project, String port, List<Process> studios, int count)
      throws IOException, InterruptedException {
    // The launcher is target/troupe/bin/troupe in the repository.
    Path standIn =
        bench.troupe().resolve("../../../../studio-plugin/stand-in/open.luau").normalize();
    while (studios.size() < count) {
      var arguments =
          List.of(
              "run",
              standIn.toString(),
              "place.rbxl",
              "plugins/Troupe.rbxmx",
              "settings.json",
              port);
      studios.add(bench.other(project, Path.of("lune"), arguments).start());
    }
    for (int tries = 0; tries < 100; tries++) {
      if (troupe(bench, project, "bridge", "studio", "status")
              .output()
              .split("this project", -1)
              .length
          > count) {
        return;
      }
      Thread.sleep(100);
    }
    throw new IllegalStateException("the stand-in Studios did not connect");
  }

  /** The first run is not counted. */
  private static double median(
      Bench bench, Path project, int runs, String expected, String... arguments)
      throws IOException, InterruptedException {
    var samples = new ArrayList<Double>();
    for (int run = 0; run <= runs; run++) {
      samples.add(troupe(bench, project, expected, arguments).seconds());
    }
    return Bench.median(samples.subList(1, samples.size()));
  }

  private static Bench.Timed troupe(Bench bench, Path project, String expected, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder command = bench.warm(project, List.of(arguments));
    command.environment().put("TROUPE_STUDIO_PLUGINS", project.resolve("plugins").toString());
    Bench.Timed timed = bench.time(command);
    if (timed.exit() != 0
        || !timed.output().contains(expected)
        || timed.output().contains("Launching")) {
      throw new IllegalStateException(
          "expected \"" + expected + "\" from an open Studio, but got " + timed.output());
    }
    return timed;
  }
}
