package dev.troupe.framework.lunit;

import dev.troupe.framework.lunit.outline.Outline;
import dev.troupe.model.block.Target;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test file that may be planned, and the tests that it is expected to hold. The harness has the
 * last word on what runs; this only foresees it, to spare loading and to split blocks.
 *
 * @param tests every test, selected or not
 * @param isCertain whether loading the file could show no others
 */
record ExpectedTests(Target target, Outline outline, List<TestCase> tests, boolean isCertain) {

  /** From the source alone. Lines become names, which is all that the harness selects by. */
  static ExpectedTests of(Workspace workspace, Target target) {
    Outline outline = Outline.of(workspace.read(target.path()));
    var names = new ArrayList<>(target.names());
    target.lines().forEach(line -> names.add(outline.namesAt(line)));
    return new ExpectedTests(
            target, outline, LunitTests.preview(target.path(), outline), outline.conclusive())
        .selecting(names.contains(List.of()) ? List.of() : names);
  }

  /**
   * With what a collect-only block found. A module that fails to load is left to fail its run,
   * unless every test that it is known to have is for the other runtime.
   */
  ExpectedTests loaded(BlockResult result) {
    return result.hasFailure()
        ? new ExpectedTests(
            target, outline, tests, hasOnlyForeignTests(TagRules.of(result.block().recipe())))
        : new ExpectedTests(
            target, outline, result.tests().stream().map(TestResult::test).toList(), true);
  }

  ExpectedTests selecting(List<List<String>> names) {
    return new ExpectedTests(
        new Target(target.path(), List.of(), names, target.options()), outline, tests, isCertain);
  }

  /**
   * Whether its own tags keep it from loading at all: it may need the other runtime even for that.
   */
  boolean isForeign(TagRules rules) {
    String tag = rules.foreignTag();
    List<Outline.TestClass> classes =
        outline.classes().stream().filter(found -> !found.isBase()).toList();
    return (isCertain && hasOnlyForeignTests(rules))
        || (!classes.isEmpty()
            && classes.stream()
                .allMatch(found -> found.header().tags().stream().anyMatch(tag::equalsIgnoreCase)));
  }

  private boolean hasOnlyForeignTests(TagRules rules) {
    return !tests.isEmpty() && tests.stream().allMatch(rules::isForeign);
  }

  List<TestCase> selected(@Nullable String filter) {
    boolean isWhole =
        target.names().isEmpty()
            || (Boolean.TRUE.equals(target.options().get("orWhole")) && hasUnknownName());
    return tests.stream()
        .filter(test -> isWhole || target.names().stream().anyMatch(names -> leadsTo(names, test)))
        .filter(test -> !isExcepted(test))
        .filter(test -> filter == null || mayHold(test, filter))
        .toList();
  }

  private boolean isExcepted(TestCase test) {
    return target.except().stream()
        .anyMatch(names -> names.size() <= test.names().size() && leadsTo(names, test));
  }

  /** Whether the test was asked for by its own name, rather than with its class or file. */
  boolean isNamed(TestCase test) {
    return target.names().stream().anyMatch(names -> names.size() > 1 && leadsTo(names, test));
  }

  boolean hasUnknownName() {
    return target.names().stream()
        .anyMatch(names -> tests.stream().noneMatch(test -> leadsTo(names, test)));
  }

  /** A row's name leads to its whole method where the rows are not known yet. */
  private static boolean leadsTo(List<String> names, TestCase test) {
    List<String> own = test.names();
    int shared = Math.min(names.size(), own.size());
    return names.subList(0, shared).equals(own.subList(0, shared));
  }

  private static boolean mayHold(TestCase test, String filter) {
    return filter.contains("[")
        || filter.contains("]")
        || (String.join(" ", test.names()) + "\n" + LunitTests.displayNameOf(test))
            .contains(filter);
  }
}
