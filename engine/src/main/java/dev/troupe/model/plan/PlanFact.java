package dev.troupe.model.plan;

import java.util.ArrayList;
import java.util.List;

/**
 * An immutable value that discovery or planning leaves for a later stage, which finds it by its
 * type. Unlike a block, it never leaves this machine.
 */
public interface PlanFact {
  static <T extends PlanFact> List<T> among(List<PlanFact> facts, Class<T> type) {
    var found = new ArrayList<T>();
    for (PlanFact fact : facts) {
      if (type.isInstance(fact)) {
        found.add(type.cast(fact));
      }
    }
    return found;
  }
}
