package dev.troupe.backend.studio;

import dev.troupe.backend.bundle.Bundle;
import dev.troupe.backend.bundle.BundleOutput;
import dev.troupe.backend.bundle.EngineProcesses;
import dev.troupe.backend.bundle.ScratchFolder;
import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.plan.StudioSetup;
import dev.troupe.pipeline.supervisor.Offer;
import dev.troupe.pipeline.worker.LeasedBlocks;
import dev.troupe.pipeline.worker.Worker;
import dev.troupe.pipeline.worker.WorkerGroup;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Starts Studio on a throw-away place for each suite, and again after a test that hangs it. */
final class LaunchWorker implements Worker {
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static final Duration QUIT_LIMIT = Duration.ofSeconds(20);

  private final WorkerGroup group;
  private final WorkerGroup.Run run;
  private final Path cache;
  private final EngineProcesses processes;
  private final AtomicBoolean isHired = new AtomicBoolean();
  private volatile @Nullable String whyNotLive;

  LaunchWorker(WorkerGroup group, Path cache, EngineProcesses processes) {
    this.group = group;
    this.cache = cache;
    this.processes = processes;
    run = group.run();
  }

  /**
   * Joins the worker group, once. A {@code reason} is given for blocks that could have used an open
   * Studio.
   */
  void hire(@Nullable String reason) {
    whyNotLive = reason;
    if (!isHired.getAndSet(true)) {
      group.hire(this, Offer.PACKED, Integer.MAX_VALUE);
    }
  }

  @Override
  public void work(LeasedBlocks leased) {
    // Blocks that an open Studio can take go last, by which time one usually has.
    List<Block> blocks =
        leased.waiting().stream()
            .filter(block -> block.placement().needs().contains(Block.Placement.LOCAL))
            .toList();
    blocks = Bundle.alike(blocks.isEmpty() ? leased.waiting() : blocks);
    if (blocks.isEmpty()) {
      return;
    }
    leased.keep(blocks);
    try (var scratch = new ScratchFolder(cache)) {
      launch(leased, blocks, scratch);
    } catch (ToolError e) {
      String also = whyNotLive == null ? "" : "\nStudio had to be launched because " + whyNotLive;
      BundleOutput.endWaiting(leased, Ending.broken(e.getMessage() + also));
    }
  }

  private void launch(LeasedBlocks leased, List<Block> blocks, ScratchFolder scratch) {
    Workspace workspace = run.workspace();
    Recipe recipe = blocks.getFirst().recipe();
    if (recipe.options().containsKey(Recipe.NEEDS_DESKTOP) && run.project().isCi()) {
      throw new ToolError(
          "Studio needs a desktop and a login, which CI lacks; use --backend cloud there, or unset CI");
    }
    StudioSetup setup = StudioSetup.of(run.facts(), recipe.suite());
    StudioSetup.Launch own = setup == null ? null : setup.launch();
    Path executable = StudioExecutable.find(run.project(), own);
    LaunchPlace launchPlace = LaunchPlace.of(run, recipe, own, scratch);
    var bundle = new Bundle(workspace, blocks, launchPlace.shipping());
    Path script =
        ScratchFolder.write(
            scratch.fileUnless(own == null ? null : own.script(), "run.luau"), bundle);
    Path log = scratch.fileUnless(own == null ? null : own.log(), "output.log");
    if (!log.toString().endsWith(".log")) {
      log = log.resolveSibling(log.getFileName() + ".log");
      run.notes().accept("Studio writes only to a .log file, so its output is in " + log);
    }
    TextFile.replace(log, "");

    boolean quits = own == null || own.quits();
    var command = new ArrayList<>(List.of(executable.toString(), "--task", "RunScript"));
    command.addAll(List.of("--runScriptFile", script.toString(), "--outputFile", log.toString()));
    command.addAll(quits ? List.of("--quitAfterExecution") : List.of());
    command.addAll(launchPlace.arguments());
    ProcessBuilder builder =
        Programs.builder(workspace, command, "check that it may be executed")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().putAll(own == null ? Map.of() : own.environment());

    var bundleOutput = new BundleOutput(leased, bundle);
    if (bundleOutput.isStopped()) {
      return;
    }
    run.notes().accept("launching Studio" + (whyNotLive == null ? "" : ", because " + whyNotLive));
    processes.run(
        new EngineProcesses.Launch(
            "Studio",
            builder,
            log,
            EngineProcesses.startLimit(workspace, own == null ? startLimit(blocks) : own.start()),
            "it may be waiting for you to log in or to update it, or may have failed to open the place",
            quits ? QUIT_LIMIT : null),
        bundleOutput);
  }

  /**
   * A Studio that writes its log only when it quits must still get all the time that its specs
   * have.
   */
  private static Duration startLimit(List<Block> blocks) {
    return START_LIMIT.plusMillis(
        blocks.stream()
            .filter(block -> block.recipe().options().containsKey(Recipe.LIMITS_WHOLE_SPEC))
            .mapToLong(block -> block.targets().size() * block.recipe().timeoutMs())
            .sum());
  }
}
