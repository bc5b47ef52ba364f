package dev.troupe.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * A farm of 32 one-slot nodes that runs one spec under many seeds, whole and then while nodes are
 * killed. Its efficiency is the time that the blocks wait, over the time that live slots had.
 */
final class LargeFarm implements Benchmark {
  private static final int NODES = 32;
  private static final int KILLED = 4;
  private static final int WAIT_SECONDS = 1;
  private static final int SEEDS = 20 * NODES;
  private static final int SECONDS_BETWEEN_KILLS = 3;

  /** How much of a core the coordinator and all nodes took. */
  private record Measured(double efficiency, double coordinatorCores, double nodeCores) {}

  @Override
  public String name() {
    return "farm-32";
  }

  @Override
  public boolean isUsual() {
    return false;
  }

  @Override
  public String run(Bench bench) throws IOException, InterruptedException {
    Path project = FarmSpeed.waitingProject(bench, "farm-seeds", 1, WAIT_SECONDS);
    try (var farm = new LoopbackFarm(bench)) {
      List<Process> nodes = farm.joinMany(NODES);
      // Every node has to load its classes once, and here they share a few cores for that.
      var _ = measure(bench, farm, project, 3 * NODES, List.of());
      Measured whole = measure(bench, farm, project, SEEDS, List.of());
      Measured harmed = measure(bench, farm, project, SEEDS, nodes.subList(0, KILLED));
      return String.format(
          Locale.ROOT,
          "%.0f%% efficient, and %.0f%% with %d nodes killed; the coordinator takes %.2f and %.2f of a core and %d MB; all nodes take %.2f cores; load average %.1f",
          100 * whole.efficiency,
          100 * harmed.efficiency,
          KILLED,
          whole.coordinatorCores,
          harmed.coordinatorCores,
          Bench.peakMbOf(farm.coordinator()),
          whole.nodeCores,
          ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    }
  }

  private static Measured measure(
      Bench bench, LoopbackFarm farm, Path project, int seeds, List<Process> doomed)
      throws IOException, InterruptedException {
    Path log = bench.scratch().resolve("seeds.json");
    double coordinatorBefore = cpuSeconds(farm.coordinator());
    double allBefore = cpuSeconds(farm);
    long began = System.nanoTime();
    Process run =
        farm.client(project, "--farm-only", "--seeds", "" + seeds, "--reporter", "json")
            .redirectOutput(log.toFile())
            .start();
    CompletableFuture<Long> ended = run.onExit().thenApply(_ -> System.nanoTime());
    var deaths = new ArrayList<Long>();
    for (Process node : doomed) {
      if (!run.waitFor(SECONDS_BETWEEN_KILLS, TimeUnit.SECONDS)) {
        LoopbackFarm.kill(node);
        deaths.add(System.nanoTime());
      }
    }
    long end = ended.join();
    String output = Files.readString(log);
    if (run.exitValue() != 0 || !output.contains("\"seeds\":" + seeds)) {
      throw new IllegalStateException(seeds + " seeds should have passed:\n" + output);
    }
    double seconds = (end - began) / 1e9;
    double slotSeconds = NODES * seconds - deaths.stream().mapToLong(at -> end - at).sum() / 1e9;
    double coordinator = cpuSeconds(farm.coordinator()) - coordinatorBefore;
    return new Measured(
        seeds * WAIT_SECONDS / slotSeconds,
        coordinator / seconds,
        (cpuSeconds(farm) - allBefore - coordinator) / seconds);
  }

  private static double cpuSeconds(LoopbackFarm farm) {
    return farm.members().values().stream().mapToDouble(LargeFarm::cpuSeconds).sum();
  }

  private static double cpuSeconds(ProcessHandle process) {
    return process.info().totalCpuDuration().map(time -> time.toMillis() / 1e3).orElse(0.0);
  }
}
