package dev.troupe.report;

import dev.troupe.model.block.Block;
import dev.troupe.model.result.Replay;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import java.util.ArrayList;
import java.util.List;

/** Words the seed and the story of a failure, the same in every report. */
public final class ReplayText {
  private static final int MAX_STORY_LINES = 40;

  private ReplayText() {}

  static String appendedTo(String text, Rerun rerun, Block block, TestResult test) {
    List<String> lines = linesOf(rerun, block, test);
    return lines.isEmpty() ? text : text.stripTrailing() + "\n" + String.join("\n", lines);
  }

  /** Which seeds failed a test that ran under some. */
  public static String seedsOf(TestResult test) {
    Replay replay = test.replay();
    return replay.seeds() == 1
        ? "Failed under seed " + replay.seed() + "."
        : "Failed under %d of %d seeds; the lowest is %d."
            .formatted(replay.failedSeeds(), replay.seeds(), replay.seed());
  }

  static List<String> linesOf(Rerun rerun, Block block, TestResult test) {
    Replay replay = test.replay();
    var lines = new ArrayList<String>();
    if (replay.story() != null && !replay.story().lines().isEmpty()) {
      int faults = replay.story().faults().size();
      lines.add(
          faults == replay.unshrunkFaults()
              ? "What happened in the world:"
              : "What happened in the world, with "
                  + (faults == 0 ? "none" : "only " + faults)
                  + " of the seed's "
                  + Words.count(replay.unshrunkFaults(), "fault")
                  + ":");
      List<String> story = replay.story().lines();
      int omitted = Math.max(story.size() - MAX_STORY_LINES, 0);
      if (omitted > 0) {
        lines.add("  … " + Words.count(omitted, "earlier line"));
      }
      story.subList(omitted, story.size()).forEach(line -> lines.add("  " + line));
    }
    if (replay.seed() != null && test.failed()) {
      lines.add(seedsOf(test));
      lines.add("Replay: " + rerun.replayOf(block, test));
    }
    return lines;
  }
}
