package dev.troupe.pipeline.supervisor;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import java.util.List;

/** One attempt of a block, counting from 1. */
public record Ticket(Block block, int attempt) {
  Ticket next() {
    return new Ticket(block, attempt + 1);
  }

  /** The last stretch of an attempt that is ended from outside, after {@code heard} events. */
  public Progress ended(int heard, Ending ending) {
    return new Progress(block.id(), attempt, heard, List.of(), ending, 0);
  }
}
