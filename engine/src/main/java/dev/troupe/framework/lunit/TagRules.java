package dev.troupe.framework.lunit;

import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.result.TestCase;
import java.util.List;
import java.util.Map;

/**
 * Which tests their tags leave out of a run. The planner, the report and the editor all ask this,
 * and {@code lunit/choice.luau} applies the same tags to what only loading reveals.
 *
 * @param foreignTag marks the tests that are for the other kind of runtime
 */
public record TagRules(String foreignTag, List<String> slowTags) {
  public enum Fate {
    RUNS,
    FOREIGN,
    SLOW
  }

  public static TagRules of(Backend backend, List<String> slowTags) {
    return new TagRules(backend.isEngine() ? "Lune" : "Studio", slowTags);
  }

  static TagRules of(Recipe recipe) {
    return of(
        recipe.backend(),
        recipe.options().get("slowTags") instanceof List<?> tags
            ? tags.stream().map(String::valueOf).toList()
            : List.of());
  }

  /**
   * A slow test runs if it {@code isNamed}: asked for by its own name, not with its class or file.
   */
  public Fate fateOf(TestCase test, boolean isNamed) {
    if (isForeign(test)) {
      return Fate.FOREIGN;
    }
    return !isNamed && LunitTests.hasTag(test, slowTags) ? Fate.SLOW : Fate.RUNS;
  }

  public boolean isForeign(TestCase test) {
    return LunitTests.hasTag(test, List.of(foreignTag));
  }

  /** As the options of a recipe. */
  Map<String, Object> options() {
    return Map.of("foreignTag", foreignTag, "slowTags", slowTags);
  }
}
