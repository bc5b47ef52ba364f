package dev.troupe.studio;

import dev.troupe.block.Block;
import dev.troupe.block.Ending;
import dev.troupe.block.Framework;
import dev.troupe.block.Recipe;
import dev.troupe.bundle.Bundle;
import dev.troupe.bundle.EngineProcesses;
import dev.troupe.bundle.Playback;
import dev.troupe.bundle.Scratch;
import dev.troupe.files.Workspace;
import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.lunit.LunitProject;
import dev.troupe.lunit.LunitSettings;
import dev.troupe.process.Programs;
import dev.troupe.supervisor.Offer;
import dev.troupe.worker.Crew;
import dev.troupe.worker.Shift;
import dev.troupe.worker.Worker;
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

  private final Crew crew;
  private final Crew.Run run;
  private final Path cache;
  private final EngineProcesses processes;
  private final AtomicBoolean isHired = new AtomicBoolean();
  private volatile @Nullable String whyNotLive;

  LaunchWorker(Crew crew, Path cache, EngineProcesses processes) {
    this.crew = crew;
    this.cache = cache;
    this.processes = processes;
    run = crew.run();
  }

  /**
   * Joins the crew, once. A {@code reason} is given for blocks that could have used an open Studio.
   */
  void hire(@Nullable String reason) {
    whyNotLive = reason;
    if (!isHired.getAndSet(true)) {
      crew.hire(this, Offer.PACKED, Integer.MAX_VALUE);
    }
  }

  @Override
  public void work(Shift shift) {
    // Blocks that an open Studio can take go last, by which time one usually has.
    List<Block> blocks =
        shift.waiting().stream()
            .filter(block -> block.placement().needs().contains(Block.Placement.LOCAL))
            .toList();
    blocks = Bundle.alike(blocks.isEmpty() ? shift.waiting() : blocks);
    if (blocks.isEmpty()) {
      return;
    }
    shift.keep(blocks);
    try (var scratch = new Scratch(cache)) {
      launch(shift, blocks, scratch);
    } catch (ToolError e) {
      String also = whyNotLive == null ? "" : "\nStudio had to be launched because " + whyNotLive;
      Playback.endWaiting(shift, Ending.broken(e.getMessage() + also));
    }
  }

  private void launch(Shift shift, List<Block> blocks, Scratch scratch) {
    Workspace workspace = run.workspace();
    Recipe recipe = blocks.getFirst().recipe();
    if (recipe.framework() == Framework.LEST && run.project().isCi()) {
      throw new ToolError(
          "Studio needs a desktop and a login, which CI lacks; use --backend cloud there, or unset CI");
    }
    LunitProject project = LunitProject.of(workspace, recipe);
    LunitSettings lunit = project == null ? null : project.settings();
    Path executable = StudioExecutable.find(run.project(), lunit);
    Staging staging = Staging.of(run, recipe, lunit, scratch);
    var bundle = new Bundle(workspace, blocks, staging.shipping());
    Path script =
        Scratch.write(
            scratch.fileUnless(lunit == null ? null : lunit.studio().bootstrapScript(), "run.luau"),
            bundle);
    Path log = scratch.fileUnless(lunit == null ? null : lunit.studio().outputFile(), "output.log");
    TextFile.replace(log, "");

    boolean quits = lunit == null || lunit.studio().quitAfterExecution();
    var command = new ArrayList<>(List.of(executable.toString(), "--task", "RunScript"));
    command.addAll(List.of("--runScriptFile", script.toString(), "--outputFile", log.toString()));
    command.addAll(quits ? List.of("--quitAfterExecution") : List.of());
    command.addAll(staging.arguments());
    ProcessBuilder builder =
        Programs.builder(workspace, command, "check that it may be executed")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().putAll(lunit == null ? Map.of() : lunit.env());

    var playback = new Playback(shift, bundle);
    if (playback.isStopped()) {
      return;
    }
    run.notes().accept("launching Studio" + (whyNotLive == null ? "" : ", because " + whyNotLive));
    processes.run(
        new EngineProcesses.Launch(
            "Studio",
            builder,
            log,
            EngineProcesses.startLimit(
                workspace, lunit == null ? startLimit(blocks) : lunit.studio().timeout()),
            "it may be waiting for you to log in or to update it, or may have failed to open the place",
            quits ? QUIT_LIMIT : null),
        playback);
  }

  /**
   * A Studio that writes its log only when it quits must still get all the time that lest gives.
   */
  private static Duration startLimit(List<Block> blocks) {
    return START_LIMIT.plusMillis(
        blocks.stream()
            .filter(block -> block.recipe().framework() == Framework.LEST)
            .mapToLong(block -> block.targets().size() * block.recipe().timeoutMs())
            .sum());
  }
}
