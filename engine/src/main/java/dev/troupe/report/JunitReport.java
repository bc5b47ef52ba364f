package dev.troupe.report;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.Spelling;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Failure;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.Doubt;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * lest's JUnit XML, plus each case's file, line and output, and Surefire's mark for flaky tests.
 */
final class JunitReport implements RunListener {
  private static final int PIECE_LENGTH = 1 << 18;

  private final Console console;
  private final Rerun rerun;

  /** The counts of an element. */
  private static final class Totals {
    int tests;
    int failures;
    int skipped;
    int errors;
    double ms;

    String attributes(double timeMs) {
      return attribute("tests", tests)
          + attribute("failures", failures)
          + attribute("skipped", skipped)
          + attribute("errors", errors)
          + attribute("time", Words.decimal(timeMs / 1000, 3));
    }
  }

  JunitReport(Console console, Rerun rerun) {
    this.rerun = rerun;
    this.console = console;
  }

  @Override
  public void finished(RunResult result) {
    var all = new Totals();
    // Output can make the report large, so it is never copied into one text.
    var body = new ArrayList<String>();
    var unplaced = new ArrayList<>(result.errors());
    for (List<BlockResult> blocks : result.suites()) {
      Recipe recipe = blocks.getFirst().block().recipe();
      var errors =
          blocks.stream()
              .filter(BlockResult::isBroken)
              .map(block -> block.ending().detail())
              .distinct()
              .toList();
      unplaced.removeIf(error -> errors.stream().anyMatch(error::endsWith));
      suite(
          body,
          all,
          recipe.suite() + " (" + recipe.backend() + ")",
          recipe.suite(),
          blocks,
          errors,
          List.of());
    }
    // A reader of the file alone must not take a run that broke off or fell short for a green one.
    if (result.interrupted()) {
      unplaced.add("the run was interrupted");
    }
    if (!unplaced.isEmpty() || !result.shortfalls().isEmpty()) {
      suite(body, all, "troupe", "troupe", List.of(), unplaced, result.shortfalls());
    }
    console.print(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lest\""
            + all.attributes(result.duration().toNanos() / 1e6)
            + ">\n");
    body.forEach(console::print);
    console.print("</testsuites>\n");
  }

  private void suite(
      List<String> body,
      Totals all,
      String title,
      String name,
      List<BlockResult> blocks,
      List<String> errors,
      List<String> shortfalls) {
    var totals = new Totals();
    int start = body.size();
    var cases = new StringBuilder();
    var output = new StringBuilder();
    var looseDoubts = new ArrayList<Doubt>();
    var classNames = new JunitClassNames(blocks);
    for (BlockResult block : blocks) {
      var doubts = new LinkedHashMap<TestCase, List<Doubt>>();
      for (Doubt doubt : block.doubts()) {
        doubts.computeIfAbsent(doubt.test(), _ -> new ArrayList<>()).add(doubt);
      }
      for (TestResult result : block.tests()) {
        String className = classNames.of(block.block().recipe(), result.test());
        test(
            cases,
            totals,
            block.block(),
            result,
            className,
            requireNonNullElse(doubts.isEmpty() ? null : doubts.remove(result.test()), List.of()));
      }
      doubts.values().forEach(looseDoubts::addAll);
      block.output().values().forEach(output::append);
      if (cases.length() > PIECE_LENGTH) {
        body.add(cases.toString());
        cases.setLength(0);
      }
    }
    totals.errors += errors.size();
    errors.forEach(error -> problem(cases, totals, name, "error", "tool", error));
    totals.failures += shortfalls.size();
    shortfalls.forEach(reason -> problem(cases, totals, name, "failure", "shortfall", reason));
    body.add(
        start, "  <testsuite" + attribute("name", title) + totals.attributes(totals.ms) + ">\n");
    body.add(cases.toString());
    body.add(output.isEmpty() ? "" : element("system-out", "", output.toString()).substring(2));
    body.add(looseDoubts.isEmpty() ? "" : doubts(looseDoubts).substring(2));
    body.add("  </testsuite>\n");
    all.tests += totals.tests;
    all.failures += totals.failures;
    all.skipped += totals.skipped;
    all.errors += totals.errors;
  }

  /** A case that stands for no test. */
  private static void problem(
      StringBuilder cases, Totals totals, String suite, String tag, String type, String message) {
    testcase(
        cases,
        totals,
        attribute("name", "(suite)") + attribute("classname", suite),
        0,
        "",
        element(tag, attribute("message", message) + attribute("type", type), ""));
  }

  private void test(
      StringBuilder cases,
      Totals totals,
      Block block,
      TestResult result,
      String className,
      List<Doubt> doubts) {
    TestCase test = result.test();
    Failure failure = result.failure();
    Failure flaked = result.flaked();
    String inner =
        failure != null
            ? failure(
                "failure", failure, ReplayText.appendedTo(failure.details(), rerun, block, result))
            : flaked != null ? failure("flakyFailure", flaked, flaked.details()) : "";
    if (result.verdict() instanceof TestResult.Skipped skipped) {
      inner =
          element(
              "skipped",
              skipped.reason() == null ? "" : attribute("message", skipped.reason()),
              "");
    }
    totals.failures += result.failed() ? 1 : 0;
    totals.skipped += result.skipped() ? 1 : 0;
    String place =
        attribute("file", test.spec()) + (test.line() > 0 ? attribute("line", test.line()) : "");
    String printed = result.output().isEmpty() ? "" : element("system-out", "", result.output());
    testcase(
        cases,
        totals,
        attribute("name", test.name()) + attribute("classname", className),
        result.ms(),
        place,
        inner + printed + doubts(doubts));
    for (Failure.Mismatch mismatch : result.snapshots().leftover()) {
      totals.failures++;
      String attributes =
          attribute("message", Failure.snapshots(List.of(mismatch)).message())
              + attribute("type", "snapshot");
      testcase(
          cases,
          totals,
          attribute("name", "snapshot: " + mismatch.key()) + attribute("classname", test.spec()),
          0,
          place,
          element("failure", attributes, mismatch.detail()));
    }
  }

  private static String doubts(List<Doubt> doubts) {
    var text = new StringBuilder();
    doubts.forEach(
        doubt -> text.append("doubt at %s: %s\n".formatted(Location.of(doubt), doubt.text())));
    return doubts.isEmpty() ? "" : element("system-err", "", text.toString());
  }

  private static void testcase(
      StringBuilder cases, Totals totals, String names, double ms, String place, String inner) {
    totals.tests++;
    totals.ms += ms;
    cases
        .append("    <testcase")
        .append(names)
        .append(attribute("time", Words.decimal(ms / 1000, 6)))
        .append(place);
    cases.append(inner.isEmpty() ? "/>\n" : ">\n" + inner + "    </testcase>\n");
  }

  private static String failure(String tag, Failure failure, String details) {
    return element(
        tag,
        attribute("message", failure.message()) + attribute("type", Spelling.of(failure.type())),
        details);
  }

  private static String element(String tag, String attributes, String content) {
    return "      <"
        + tag
        + attributes
        + (content.isEmpty() ? "/>\n" : ">" + Words.markup(content, false) + "</" + tag + ">\n");
  }

  private static String attribute(String name, Object value) {
    return " " + name + "=\"" + Words.markup(value.toString(), true) + "\"";
  }
}
