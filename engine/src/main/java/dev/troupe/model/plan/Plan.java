package dev.troupe.model.plan;

import dev.troupe.model.block.Block;
import java.util.List;

/**
 * The blocks of a run, in the order that finished reports follow.
 *
 * @param facts what finding and planning them brought to light, in order
 */
public record Plan(List<Block> blocks, List<PlanFact> facts) {
  public Plan {
    blocks = List.copyOf(blocks);
    facts = List.copyOf(facts);
  }

  public <T extends PlanFact> List<T> all(Class<T> type) {
    return PlanFact.among(facts, type);
  }
}
