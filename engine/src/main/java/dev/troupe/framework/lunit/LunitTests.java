package dev.troupe.framework.lunit;

import dev.troupe.framework.lunit.outline.Outline;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import dev.troupe.model.result.TestCase;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lunit tests as the pipeline sees them. A test's names are those of its class and its method. A
 * method with {@code @Each} is a group, whose rows are named {@code [1]}, {@code [2]} and so on.
 *
 * <p>Groups and tests may have the facts {@code tags}, {@code displayName}, {@code doc}, {@code
 * skip} and {@code focus}. A method's group has {@code each}, the number of its rows, and a row has
 * its values as its {@code displayName}.
 */
public final class LunitTests {
  private LunitTests() {}

  /**
   * The tests that a run can be expected to report for a TypeScript file, which may be half typed.
   * A method whose rows are not written out is one test. Each starts at its first decorator, since
   * an editor takes a line for the last test that starts above it.
   */
  public static List<TestCase> preview(String path, String text) {
    return preview(path, Outline.of(text), Outline.Header::firstLine);
  }

  static List<TestCase> preview(String path, Outline outline) {
    return preview(path, outline, Outline.Header::line);
  }

  private static List<TestCase> preview(
      String path, Outline outline, ToIntFunction<Outline.Header> lineOf) {
    var tests = new ArrayList<TestCase>();
    int lastId = 0;
    for (Outline.TestClass owner : outline.classes()) {
      Outline.Header title = owner.header();
      var around =
          new TestCase.Group(++lastId, title.name(), lineOf.applyAsInt(title), factsOf(title));
      for (Outline.Method method : owner.tests()) {
        Outline.Header header = method.header();
        Map<String, Object> facts = factsOf(header);
        int line = lineOf.applyAsInt(header);
        if (method.rows().isEmpty()) {
          tests.add(new TestCase(path, List.of(around), header.name(), line, facts));
          continue;
        }
        facts.put("each", method.rows().size());
        var groups = List.of(around, new TestCase.Group(++lastId, header.name(), line, facts));
        for (int i = 0; i < method.rows().size(); i++) {
          Outline.Row row = method.rows().get(i);
          tests.add(
              new TestCase(
                  path,
                  groups,
                  Outline.rowName(i + 1),
                  row.line(),
                  Map.of("displayName", row.text())));
        }
      }
    }
    return tests;
  }

  /** Whether the test or its class has any of the tags, in any letter case. */
  static boolean hasTag(TestCase test, List<String> tags) {
    return Stream.concat(test.groups().stream().map(TestCase.Group::facts), Stream.of(test.facts()))
        .flatMap(facts -> facts.get("tags") instanceof List<?> own ? own.stream() : Stream.empty())
        .anyMatch(own -> tags.stream().anyMatch(tag -> tag.equalsIgnoreCase(String.valueOf(own))));
  }

  /** The names of a test's class and method. */
  public static List<String> methodOf(TestCase test) {
    List<String> names = test.names();
    return List.copyOf(names.subList(0, Math.min(names.size(), 2)));
  }

  /** The display name of a test's method, if it has one. */
  public static @Nullable String displayNameOf(TestCase test) {
    return methodFacts(test).get("displayName") instanceof String name ? name : null;
  }

  /** The tests that a planned target should report, as far as its source shows. */
  public static List<TestCase> expected(Workspace workspace, Recipe recipe, Target target) {
    var expected = ExpectedTests.of(workspace, target);
    var rules = TagRules.of(recipe);
    return expected.selected(recipe.filter()).stream()
        .filter(test -> rules.fateOf(test, expected.isNamed(test)) == TagRules.Fate.RUNS)
        .toList();
  }

  static boolean isFocused(TestCase test) {
    return methodFacts(test).containsKey("focus");
  }

  private static Map<String, Object> methodFacts(TestCase test) {
    return test.groups().size() > 1 ? test.groups().get(1).facts() : test.facts();
  }

  static Map<String, Object> factsOf(Outline.Header header) {
    var facts = new HashMap<String, Object>();
    facts.put("tags", header.tags().isEmpty() ? null : header.tags());
    facts.put("displayName", header.displayName());
    facts.put("doc", header.doc());
    facts.put("skip", header.skip() ? true : null);
    facts.put("focus", header.only() ? true : null);
    facts.values().removeIf(Objects::isNull);
    return facts;
  }
}
