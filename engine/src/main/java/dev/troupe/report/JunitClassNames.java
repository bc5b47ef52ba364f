package dev.troupe.report;

import dev.troupe.model.block.Recipe;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Readers of JUnit XML take two cases with one class name and one name for the same test. */
final class JunitClassNames {

  private final Set<List<String>> inSeveralSpecs = new HashSet<>();

  JunitClassNames(List<BlockResult> blocks) {
    var firstSpec = new HashMap<List<String>, String>();
    for (BlockResult block : blocks) {
      for (TestResult result : block.tests()) {
        List<String> names = result.test().names();
        String first = firstSpec.putIfAbsent(names, result.test().spec());
        if (first != null && !first.equals(result.test().spec())) {
          inSeveralSpecs.add(names);
        }
      }
    }
  }

  String of(Recipe recipe, TestCase test) {
    List<String> path = test.path();
    if (!test.isFault()
        && (!recipe.options().containsKey(Recipe.NAMED_BY_GROUPS)
            || inSeveralSpecs.contains(test.names()))) {
      path.addFirst(test.spec());
    }
    return String.join(" › ", path);
  }
}
