package dev.troupe.pipeline.planner;

import dev.troupe.project.files.Workspace;
import dev.troupe.source.graph.RequireGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Asks the require graph about many blocks at once. */
final class BlockReach {
  private BlockReach() {}

  /** The drafts from which a {@code marked} file can be reached, as a test on each. */
  static Predicate<BlockDraft> to(
      Workspace workspace, List<BlockDraft> drafts, Predicate<RequireGraph.Node> marked) {
    var roots = new HashMap<RequireGraph, List<String>>();
    for (BlockDraft draft : drafts) {
      roots
          .computeIfAbsent(RequireGraph.of(workspace, draft.recipe()), _ -> new ArrayList<>())
          .addAll(draft.roots());
    }
    var reaching = new HashMap<RequireGraph, Set<String>>();
    roots.forEach((graph, paths) -> reaching.put(graph, graph.reaching(paths, marked)));
    return draft -> {
      Set<String> paths =
          reaching.getOrDefault(RequireGraph.of(workspace, draft.recipe()), Set.of());
      return draft.roots().stream().anyMatch(paths::contains);
    };
  }
}
