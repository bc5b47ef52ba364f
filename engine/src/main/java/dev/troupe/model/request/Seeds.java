package dev.troupe.model.request;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Seeding;
import java.util.ArrayList;
import java.util.List;

/**
 * Each chosen spec runs under {@code count} seeds, from {@code first} up.
 *
 * @param shuffles whether a seed also orders a spec's tests
 */
public record Seeds(long first, int count, boolean shuffles) {
  public static final long MAX_SEED = Integer.MAX_VALUE;

  /** The limit on specs times seeds. */
  public static final int MAX_BLOCKS = 1_000_000;

  /** The blocks under each seed. Those of one spec stand together. */
  public List<Block> applyTo(List<Block> blocks) {
    if ((long) blocks.size() * count > MAX_BLOCKS) {
      throw new ToolError(
          "%d specs under %d seeds are more than the limit of %d runs; choose fewer of either"
              .formatted(blocks.size(), count, MAX_BLOCKS));
    }
    var seeded = new ArrayList<Block>();
    for (Block block : blocks) {
      for (int i = 0; i < count; i++) {
        seeded.add(block.under(seeded.size() + 1, new Seeding(first + i, shuffles, null)));
      }
    }
    return seeded;
  }
}
