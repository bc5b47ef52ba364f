package dev.troupe.framework.lunit.report;

import dev.troupe.framework.lunit.LunitTargets;
import dev.troupe.model.block.Block;
import dev.troupe.model.plan.CompiledCode;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Workspace;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Lunit Test Explorer's lines about a run's blocks: each start and end, and then the totals.
 */
public final class BlockLog implements RunListener {
  private final RunRequest request;
  private final Consumer<String> lines;
  private final long began = System.nanoTime();
  private final Set<String> namedAsSlow = new HashSet<>();
  private Duration compile = Duration.ZERO;
  private Duration planning = Duration.ZERO;

  /** Zero in a real engine, where they are not counted. */
  private int workers;

  /** {@code lines} gets each line with no ending. */
  public BlockLog(RunRequest request, Consumer<String> lines) {
    this.request = request;
    this.lines = lines;
  }

  @Override
  public void planned(Workspace workspace, Plan plan) {
    List<Block> blocks = plan.blocks();
    compile =
        plan.all(CompiledCode.class).stream()
            .map(CompiledCode::time)
            .reduce(Duration.ZERO, Duration::plus);
    planning = Duration.ofNanos(System.nanoTime() - began);
    if (blocks.stream().noneMatch(block -> block.recipe().backend().isEngine())) {
      int asked = request.workers();
      workers =
          Math.min(blocks.size(), asked > 0 ? asked : Runtime.getRuntime().availableProcessors());
    }
    if (!blocks.isEmpty()) {
      say(sizeOf(blocks.size()) + ".");
    }
  }

  @Override
  public void blockStarted(Block block) {
    say("#" + block.id() + " started: " + LunitTargets.labelOf(block));
  }

  @Override
  public void blockFinished(BlockResult result) {
    say(
        "#%d %s %s (%s)"
            .formatted(
                result.block().id(),
                BlockTally.Outcome.of(result),
                LunitTargets.labelOf(result.block()),
                seconds(result)));
  }

  @Override
  public void stillRunning(List<Running> running) {
    for (Running step : running) {
      if (step.elapsed().toSeconds() >= BlockTally.LONG_SECONDS && namedAsSlow.add(step.label())) {
        say(
            "#%d still running after %d s: %s"
                .formatted(step.block().id(), BlockTally.LONG_SECONDS, step.label()));
      }
    }
  }

  @Override
  public void finished(RunResult result) {
    BlockTally tally = tally(result);
    if (tally == null) {
      return;
    }
    String counts =
        Stream.of(BlockTally.Outcome.values())
            .filter(
                outcome ->
                    tally.count(outcome) > 0
                        || outcome == BlockTally.Outcome.PASS
                        || outcome == BlockTally.Outcome.FAIL)
            .map(outcome -> tally.count(outcome) + " " + outcome.word)
            .collect(Collectors.joining(", "));
    say(
        "%s in %s wall time (compile %s, discovery %s): %s."
            .formatted(
                sizeOf(tally.blocks().size()),
                seconds(tally.wall()),
                seconds(compile),
                seconds(planning.minus(compile)),
                counts));
    say(
        "longest block %s: %s; %s over %d s."
            .formatted(
                seconds(tally.longest()),
                BlockTally.labelOf(tally.longest()),
                Words.count(tally.overLong().size(), "block"),
                BlockTally.LONG_SECONDS));
    tally
        .overLong()
        .forEach(block -> say("  " + seconds(block) + ": " + BlockTally.labelOf(block)));
  }

  /** Null for a run with no blocks, or one in a real engine. */
  @Nullable BlockTally tally(RunResult result) {
    return workers == 0 || result.blocks().isEmpty()
        ? null
        : new BlockTally(result.blocks(), workers, result.duration());
  }

  /** The totals in short, to follow a list of tests. */
  void recap(BlockTally tally) {
    say(
        "%d block(s) on %d worker(s), %s wall time; longest block %s (%s)."
            .formatted(
                tally.blocks().size(),
                workers,
                seconds(tally.wall()),
                seconds(tally.longest()),
                BlockTally.labelOf(tally.longest())));
  }

  void say(String line) {
    lines.accept("[lunit] " + Words.line(line, Integer.MAX_VALUE));
  }

  private String sizeOf(int blocks) {
    return Words.count(blocks, "block")
        + (workers == 0 ? "" : " on " + Words.count(workers, "worker"));
  }

  private static String seconds(BlockResult block) {
    return seconds(Duration.of(block.micros(), ChronoUnit.MICROS));
  }

  private static String seconds(Duration duration) {
    return Words.decimal(duration.toNanos() / 1e9, 1) + " s";
  }
}
