package dev.troupe.pipeline.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.framework.DiscoveryContext;
import dev.troupe.framework.Spec;
import dev.troupe.framework.SuiteSpecs;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.result.TestResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds out whether a filter matches any test of the project, which one shard's run cannot. */
final class FilterSearch {
  private static final int BATCH = 8;

  private FilterSearch() {}

  /** Specs that spell out the filter's words are listed first, so that few are usually loaded. */
  static boolean matchesAny(DiscoveryContext context, List<SuiteSpecs> suites, String filter) {
    var likely = new ArrayList<Spec>();
    var others = new ArrayList<Spec>();
    for (SuiteSpecs suite : suites) {
      for (Spec spec : suite.specs()) {
        String text = new String(context.workspace().read(spec.path()).bytes(), UTF_8);
        boolean hasWords = Arrays.stream(filter.split("\\W+")).allMatch(text::contains);
        Recipe recipe = spec.recipe();
        if (suite.planner() == null
            && !recipe.backend().isEngine()
            && recipe.requires().core() == null) {
          (hasWords ? likely : others)
              .add(new Spec(spec.target(), recipe.with(Recipe.Mode.COLLECT, recipe.options())));
        } else if (hasWords) {
          // Listing these would start an engine or run their tests, so the text has to do.
          return true;
        }
      }
    }
    likely.addAll(others);
    for (int from = 0, size = BATCH; from < likely.size(); from += size, size *= 4) {
      if (context
          .collector()
          .collect(likely.subList(from, Math.min(from + size, likely.size())))
          .stream()
          .flatMap(block -> block.tests().stream())
          .anyMatch(test -> test.verdict() instanceof TestResult.Listed)) {
        return true;
      }
    }
    return false;
  }
}
