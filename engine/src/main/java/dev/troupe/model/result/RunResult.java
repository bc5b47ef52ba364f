package dev.troupe.model.result;

import dev.troupe.model.plan.Note;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished run.
 *
 * @param blocks in plan order
 * @param shortfalls reasons, besides failed tests, that the run fails, such as too little coverage
 * @param errors reasons that the run could not be done properly
 * @param interrupted whether it was cancelled from outside
 */
public record RunResult(
    List<BlockResult> blocks,
    Counts counts,
    SnapshotCounts snapshots,
    @Nullable Coverage coverage,
    List<Note> notes,
    List<String> shortfalls,
    List<String> errors,
    boolean interrupted,
    Duration duration) {

  public static final int FAILED = 1;
  public static final int TOOL_ERROR = 2;
  public static final int INTERRUPTED = 130;

  public int exitCode() {
    if (interrupted) {
      return INTERRUPTED;
    } else if (!errors.isEmpty()) {
      return TOOL_ERROR;
    }
    return counts.failed() > 0 || !shortfalls.isEmpty() ? FAILED : 0;
  }

  public List<Doubt> doubts() {
    var doubts = new ArrayList<Doubt>();
    for (BlockResult block : blocks) {
      doubts.addAll(block.doubts());
    }
    return doubts;
  }

  /** The blocks of each suite, in plan order. */
  public Collection<List<BlockResult>> suites() {
    var suites = new LinkedHashMap<String, List<BlockResult>>();
    for (BlockResult block : blocks) {
      suites.computeIfAbsent(block.block().recipe().suite(), _ -> new ArrayList<>()).add(block);
    }
    return suites.values();
  }
}
