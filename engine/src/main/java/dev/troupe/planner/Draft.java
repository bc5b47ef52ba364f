package dev.troupe.planner;

import dev.troupe.block.Recipe;
import dev.troupe.block.Target;
import dev.troupe.graph.RequireGraph;
import dev.troupe.project.Suite;
import java.util.List;

/** The specs that will share a block. */
record Draft(Suite suite, Recipe recipe, List<Target> targets) {
  String label() {
    return targets.size() == 1
        ? targets.getFirst().path() + targets.getFirst().options().getOrDefault(Target.PART, "")
        : String.join(" -> ", targets.stream().map(Target::path).toList());
  }

  List<String> roots() {
    return RequireGraph.rootsOf(recipe, targets);
  }
}
