package dev.troupe.report;

import dev.troupe.model.block.Block;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.Counts;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Workspace;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The status line of a terminal, and a note about each test that has run for long. */
public final class LiveProgress implements RunListener {
  private static final Duration LONG = Duration.ofSeconds(10);
  private static final String SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

  private final Console console;
  private final boolean showsStatus;
  private final Set<String> named = new HashSet<>();
  private final Map<Integer, Counts> underWay = new HashMap<>();
  private Counts settled = Counts.NONE;
  private int blocks;
  private int finished;
  private int ticks;

  public LiveProgress(Console console, boolean showsStatus) {
    this.console = console;
    this.showsStatus = showsStatus && console.isTerminal();
  }

  @Override
  public void planned(Workspace workspace, Plan plan) {
    List<Block> planned = plan.blocks();
    blocks = planned.size();
  }

  @Override
  public void blockStarted(Block block) {
    underWay.remove(block.id());
  }

  @Override
  public void testEnded(Block block, TestResult result) {
    if (showsStatus) {
      underWay.put(
          block.id(), underWay.getOrDefault(block.id(), Counts.NONE).plus(List.of(result)));
    }
  }

  @Override
  public void blockFinished(BlockResult result) {
    finished++;
    underWay.remove(result.block().id());
    settled = settled.plus(result.tests());
  }

  @Override
  public void stillRunning(List<Running> running) {
    for (Running step : running) {
      if (step.elapsed().compareTo(LONG) >= 0 && named.add(step.label())) {
        console.note(
            "still running after " + LONG.toSeconds() + "s: " + Words.line(step.label(), 300));
      }
    }
    if (showsStatus) {
      Counts counts = underWay.values().stream().reduce(settled, Counts::plus);
      String state =
          blocks == 0
              ? "preparing"
              : finished + "/" + blocks + "  " + Summary.tally(console.withoutColor(), counts);
      String current = running.isEmpty() ? "" : "  " + running.getFirst().label();
      // Two columns are spare, in case the text holds a wide character.
      String line =
          Words.line(
              SPINNER.charAt(ticks++ % SPINNER.length()) + " " + state + current,
              console.width() - 2);
      console.status(
          console.paint(counts.failed() > 0 ? Console.Style.RED : Console.Style.DIM, line));
    }
  }

  @Override
  public void finished(RunResult result) {
    if (showsStatus) {
      console.status("");
    }
  }
}
