package dev.troupe.framework;

import dev.troupe.model.result.BlockResult;
import java.util.List;

/** Lets discovery run code, as blocks under the supervisor, before the run has a plan. */
public interface Collector {
  /**
   * Runs each spec as a block of its own and waits. The recipes should be in {@link
   * Recipe.Mode#COLLECT}. A spec that fails to load has a failed test in its result.
   *
   * @return one result for each spec, in their order
   * @throws ToolError if a backend broke down, or the run was cancelled
   */
  List<BlockResult> collect(List<Spec> specs);
}
