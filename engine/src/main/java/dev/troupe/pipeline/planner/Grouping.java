package dev.troupe.pipeline.planner;

import dev.troupe.framework.Spec;
import dev.troupe.framework.SuiteSpecs;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import dev.troupe.project.config.Suite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Puts a suite's specs into blocks: each alone, unless {@code groups} or {@code parallel} says so.
 */
final class Grouping {
  private Grouping() {}

  /** A group stands where its first spec in file order does. */
  static List<BlockDraft> of(SuiteSpecs found) {
    Suite suite = found.suite();
    var byPath = new LinkedHashMap<String, Spec>();
    found.specs().forEach(spec -> byPath.put(spec.path(), spec));
    var groupOf = new HashMap<String, List<String>>();
    for (List<String> group : suite.groups()) {
      for (String path : group) {
        if (!byPath.containsKey(path)) {
          throw invalid(suite, path + " is not one of its specs; check its include and exclude");
        } else if (groupOf.put(path, group) != null) {
          throw invalid(suite, path + " is listed twice, and a spec can be in one group only");
        }
      }
    }
    var blocks = new ArrayList<List<Spec>>();
    for (var spec : found.specs()) {
      if (byPath.containsKey(spec.path())) {
        blocks.add(
            groupOf.getOrDefault(spec.path(), List.of(spec.path())).stream()
                .map(byPath::remove)
                .toList());
      }
    }
    var shared =
        Boolean.FALSE.equals(suite.parallel())
            ? List.of(blocks.stream().flatMap(List::stream).toList())
            : blocks;
    return shared.stream().map(specs -> draft(suite, specs)).toList();
  }

  private static BlockDraft draft(Suite suite, List<Spec> specs) {
    Recipe recipe = specs.getFirst().recipe();
    var targets = new ArrayList<Target>();
    for (var spec : specs) {
      if (!spec.recipe().framework().equals(recipe.framework())) {
        throw invalid(
            suite,
            "%s is a %s spec, and cannot share a block with %s specs"
                .formatted(spec.path(), spec.recipe().framework(), recipe.framework()));
      }
      targets.add(spec.target());
    }
    return new BlockDraft(suite, recipe, targets);
  }

  private static ToolError invalid(Suite suite, String reason) {
    return new ToolError("the groups of suite \"" + suite.name() + "\" are wrong: " + reason);
  }
}
