package dev.troupe.backend.gargantuan;

import dev.troupe.backend.bundle.Bundle;
import dev.troupe.backend.bundle.BundleDelivery;
import dev.troupe.backend.bundle.BundleOutput;
import dev.troupe.backend.bundle.EngineProcesses;
import dev.troupe.backend.bundle.ScratchFolder;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Block;
import dev.troupe.pipeline.supervisor.Offer;
import dev.troupe.pipeline.worker.BackendRuntime;
import dev.troupe.pipeline.worker.LeasedBlocks;
import dev.troupe.pipeline.worker.WorkerGroup;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Starts Gargantuan once for each suite, and again after a spec that takes it down. */
public final class GargantuanRuntime implements BackendRuntime {
  private static final Duration START_LIMIT = Duration.ofSeconds(30);

  /** Gargantuan has no place, so every module is bundled. */
  private static final BundleDelivery SHIPPING =
      new BundleDelivery(
          BundleDelivery.Outlet.STDOUT, null, BundleDelivery.Mapped.TRUSTED, Map.of());

  private final Path cache;
  private final EngineProcesses processes = new EngineProcesses();

  public GargantuanRuntime(Path cache) {
    this.cache = cache;
  }

  @Override
  public void staff(WorkerGroup group) {
    Workspace workspace = group.run().workspace();
    String binary = binaryOf(group.run().project());
    group.hire(leased -> work(workspace, binary, leased), Offer.PACKED, Integer.MAX_VALUE);
  }

  private static String binaryOf(Project project) {
    String configured = project.engines().gargantuanBinary();
    if (configured == null) {
      return "gargantuan";
    }
    Path file = project.root().resolve(Paths.written(project.root(), "", configured));
    if (!Files.isRegularFile(file)) {
      throw new ToolError("[gargantuan] binary names " + configured + ", which is not a file");
    }
    return file.toString();
  }

  private void work(Workspace workspace, String binary, LeasedBlocks leased) {
    List<Block> blocks = Bundle.alike(leased.waiting());
    if (blocks.isEmpty()) {
      return;
    }
    try (var scratch = new ScratchFolder(cache)) {
      Path script = scratch.file("run.luau");
      Path log = scratch.file("output.log");
      ProcessBuilder builder =
          Programs.builder(
                  workspace,
                  List.of(binary, "--script", script.toString(), "--headless"),
                  "build it from teamfireworks/gargantuan, and name it in [gargantuan] binary")
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      var bundle = new Bundle(workspace, blocks, SHIPPING);
      ScratchFolder.write(script, bundle);
      processes.run(
          new EngineProcesses.Launch(
              "Gargantuan",
              builder,
              log,
              EngineProcesses.startLimit(workspace, START_LIMIT),
              "check that this build can run a script with --headless",
              // It goes on running after a script ends.
              Duration.ZERO),
          new BundleOutput(leased, bundle));
    }
  }

  @Override
  public void close() {
    processes.close();
  }
}
