package dev.troupe.gargantuan;

import dev.troupe.block.Block;
import dev.troupe.bundle.Bundle;
import dev.troupe.bundle.EngineProcesses;
import dev.troupe.bundle.Playback;
import dev.troupe.bundle.Scratch;
import dev.troupe.bundle.Shipping;
import dev.troupe.files.Paths;
import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import dev.troupe.process.Programs;
import dev.troupe.project.Project;
import dev.troupe.supervisor.Offer;
import dev.troupe.worker.BackendRuntime;
import dev.troupe.worker.Crew;
import dev.troupe.worker.Shift;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Starts Gargantuan once for each suite, and again after a spec that takes it down. */
public final class GargantuanRuntime implements BackendRuntime {
  private static final Duration START_LIMIT = Duration.ofSeconds(30);

  /** Gargantuan has no place, so every module is bundled. */
  private static final Shipping SHIPPING =
      new Shipping(Shipping.Outlet.STDOUT, null, Shipping.Mapped.TRUSTED, Map.of());

  private final Path cache;
  private final EngineProcesses processes = new EngineProcesses();

  public GargantuanRuntime(Path cache) {
    this.cache = cache;
  }

  @Override
  public void staff(Crew crew) {
    Workspace workspace = crew.run().workspace();
    String binary = binaryOf(crew.run().project());
    crew.hire(shift -> work(workspace, binary, shift), Offer.PACKED, Integer.MAX_VALUE);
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

  private void work(Workspace workspace, String binary, Shift shift) {
    List<Block> blocks = Bundle.alike(shift.waiting());
    if (blocks.isEmpty()) {
      return;
    }
    try (var scratch = new Scratch(cache)) {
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
      Scratch.write(script, bundle);
      processes.run(
          new EngineProcesses.Launch(
              "Gargantuan",
              builder,
              log,
              EngineProcesses.startLimit(workspace, START_LIMIT),
              "check that this build can run a script with --headless",
              // It goes on running after a script ends.
              Duration.ZERO),
          new Playback(shift, bundle));
    }
  }

  @Override
  public void close() {
    processes.close();
  }
}
