package dev.troupe.pipeline.planner;

import dev.troupe.model.block.Block;
import java.util.List;

/**
 * The blocks of a run, in the order that finished reports follow.
 *
 * @param notes for the report, such as why there is nothing to run
 */
public record Plan(List<Block> blocks, List<String> notes) {
  public Plan {
    blocks = List.copyOf(blocks);
    notes = List.copyOf(notes);
  }
}
