package dev.troupe.pipeline.planner;

import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import dev.troupe.project.config.Suite;
import dev.troupe.source.graph.RequireGraph;
import java.util.List;

/** The specs that will share a block. */
record BlockDraft(Suite suite, Recipe recipe, List<Target> targets) {
  String label() {
    return targets.size() == 1
        ? targets.getFirst().path() + targets.getFirst().options().getOrDefault(Target.PART, "")
        : String.join(" -> ", targets.stream().map(Target::path).toList());
  }

  List<String> roots() {
    return RequireGraph.rootsOf(recipe, targets);
  }
}
