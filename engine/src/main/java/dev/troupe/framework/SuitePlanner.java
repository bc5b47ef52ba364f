package dev.troupe.framework;

import dev.troupe.model.block.Target;
import dev.troupe.model.plan.PlanFact;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A say in planning one run of a suite whose specs are compiled. */
public interface SuitePlanner {
  /** Which specs these project paths can affect, in place of the require graph's answer. */
  Predicate<Target> affectedBy(Set<String> changed);

  /** The blocks to run in place of those that the selection left, each as its targets. */
  List<List<Target>> cut(List<List<Target>> blocks, Consumer<PlanFact> facts);
}
