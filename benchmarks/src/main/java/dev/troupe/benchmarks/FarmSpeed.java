package dev.troupe.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Locale;

/**
 * A farm's overhead, throughput, traffic, recovery and scaling. All of it runs on one machine,
 * whose cores cannot multiply, so scaling is measured with blocks that wait.
 */
final class FarmSpeed implements Benchmark {
  private static final String IT = "require('@lest').it('test', function() %s end)";
  private static final String NATIVE = "[suites.all]\ninclude = ['*.spec.luau']\n";
  private static final String LUNE = NATIVE + "backend = 'lune'\nparallel = true\ninputs = []\n";
  private static final int WARM_UPS = 5;
  private static final int TRIVIAL_BLOCKS = 5000;
  private static final int NODES = 8;
  private static final int WAITING_BLOCKS = 48;

  @Override
  public String name() {
    return "farm";
  }

  @Override
  public boolean isUsual() {
    return false;
  }

  @Override
  public String run(Bench bench) throws IOException, InterruptedException {
    try (var farm = new LoopbackFarm(bench)) {
      Process first = farm.join("first", Runtime.getRuntime().availableProcessors());
      return String.join(
          "; ",
          throughput(bench, farm),
          overhead(bench, farm),
          recovery(bench, farm, first),
          scaling(bench, farm));
    }
  }

  private static String throughput(Bench bench, LoopbackFarm farm)
      throws IOException, InterruptedException {
    Path project = project(bench, "farm-trivial", NATIVE, TRIVIAL_BLOCKS, "");
    double seconds =
        median(bench, farm.client(project, "--farm-only"), TRIVIAL_BLOCKS, WARM_UPS, bench.runs());
    long before = farm.receivedBlobs();
    Bench.write(project, "1.spec.luau", IT.formatted("local edited = true"));
    timed(bench, farm.client(project, "--farm-only"), TRIVIAL_BLOCKS);
    return String.format(
        Locale.ROOT,
        "%.0f trivial blocks a second; %d file sent after one edit",
        TRIVIAL_BLOCKS / seconds,
        farm.receivedBlobs() - before);
  }

  private static String overhead(Bench bench, LoopbackFarm farm)
      throws IOException, InterruptedException {
    Workload tiny =
        Workload.all().stream()
            .filter(workload -> workload.name().equals("tiny"))
            .findFirst()
            .orElseThrow();
    Path project = tiny.generate(bench);
    double alone = median(bench, farm.client(project), tiny.tests(), WARM_UPS, bench.runs());
    double remote =
        median(bench, farm.client(project, "--farm-only"), tiny.tests(), WARM_UPS, bench.runs());
    return String.format(Locale.ROOT, "adds %.0f ms to tiny", 1000 * (remote - alone));
  }

  /** From killing the node that runs a block, to that block starting on another. */
  private static String recovery(Bench bench, LoopbackFarm farm, Process doomed)
      throws IOException, InterruptedException {
    Path mark = bench.folder("farm-marks").resolve("attempts");
    String body =
        "local fs, mark = require('@lune/fs'), [[%s]] local again = fs.isFile(mark) fs.writeFile(mark, if again then 'second' else 'first') if not again then require('@lune/task').wait(60) end";
    Path project =
        project(bench, "farm-recovery", LUNE + "timeout_ms = 120000", 1, body.formatted(mark));
    Process run =
        farm.client(project, "--farm-only").redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    LoopbackFarm.await(mark, "first");
    var _ = farm.join("node1", 1);
    long began = System.nanoTime();
    LoopbackFarm.kill(doomed);
    LoopbackFarm.await(mark, "second");
    double seconds = (System.nanoTime() - began) / 1e9;
    if (run.waitFor() != 0) {
      throw new IllegalStateException("the run did not survive its node");
    }
    return String.format(Locale.ROOT, "a lost node's block restarts in %.1f s", seconds);
  }

  private static String scaling(Bench bench, LoopbackFarm farm)
      throws IOException, InterruptedException {
    Path project = waitingProject(bench, "farm-waits", WAITING_BLOCKS, 1);
    for (int node = 2; node <= NODES; node++) {
      var _ = farm.join("node" + node, 1);
    }
    double many =
        median(
            bench,
            farm.client(project, "--farm-only"),
            WAITING_BLOCKS,
            1,
            Math.min(bench.runs(), 3));
    double one =
        timed(bench, farm.client(project, "--farm-only", "--farm-label", "node1"), WAITING_BLOCKS);
    return String.format(
        Locale.ROOT, "%d one-slot nodes are %.2fx one, on blocks that wait", NODES, one / many);
  }

  /** Lune specs that each take this long, and next to no processor time. */
  static Path waitingProject(Bench bench, String name, int specs, double seconds)
      throws IOException {
    return project(bench, name, LUNE, specs, "require('@lune/task').wait(" + seconds + ")");
  }

  private static Path project(Bench bench, String name, String config, int specs, String body)
      throws IOException {
    Path project = bench.folder(name);
    Bench.write(project, "troupe.toml", config);
    for (int spec = 1; spec <= specs; spec++) {
      Bench.write(project, spec + ".spec.luau", IT.formatted(body) + " -- " + spec);
    }
    return project;
  }

  static double median(Bench bench, ProcessBuilder command, int tests, int warmUps, int runs)
      throws IOException, InterruptedException {
    var samples = new ArrayList<Double>();
    for (int run = 0; run < warmUps + runs; run++) {
      samples.add(timed(bench, command, tests));
    }
    return Bench.median(samples.subList(warmUps, samples.size()));
  }

  private static double timed(Bench bench, ProcessBuilder command, int tests)
      throws IOException, InterruptedException {
    Bench.Timed run = bench.time(command);
    if (run.exit() != 0 || !run.output().contains(" " + tests + " passed, " + tests + " total")) {
      throw new IllegalStateException(tests + " tests should have passed:\n" + run.output());
    }
    return run.seconds();
  }
}
