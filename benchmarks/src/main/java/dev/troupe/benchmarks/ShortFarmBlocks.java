package dev.troupe.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Four one-slot nodes against one local worker, on blocks so short that each round trip shows. */
final class ShortFarmBlocks implements Benchmark {
  private static final int NODES = 4;
  private static final int BLOCKS = 64;
  private static final double BLOCK_SECONDS = 0.09;
  private static final int WARM_UPS = 3;

  @Override
  public String name() {
    return "farm-short";
  }

  @Override
  public boolean isUsual() {
    return false;
  }

  @Override
  public String run(Bench bench) throws IOException, InterruptedException {
    Path project = FarmSpeed.waitingProject(bench, name(), BLOCKS, BLOCK_SECONDS);
    try (var farm = new LoopbackFarm(bench)) {
      var _ = farm.joinMany(NODES);
      double many =
          FarmSpeed.median(
              bench, farm.client(project, "--farm-only"), BLOCKS, WARM_UPS, bench.runs());
      double one =
          FarmSpeed.median(
              bench, farm.client(project, "--workers", "1"), BLOCKS, 1, Math.min(bench.runs(), 3));
      return String.format(
          Locale.ROOT,
          "%d one-slot nodes are %.2fx one local worker (%.2f s, %.2f s)",
          NODES,
          one / many,
          many,
          one);
    }
  }
}
