package dev.troupe.report;

import dev.troupe.model.block.Ending;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.Counts;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.SnapshotCounts;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import dev.troupe.report.Console.Style;
import java.util.ArrayList;

/** The closing lines of the report for people, worded as lest's are. */
final class Summary {
  private static final int SLOWEST = 5;
  private static final double SLOW_MS = 300;

  private Summary() {}

  static String of(Console console, RunResult result) {
    var text = new StringBuilder(slowest(console, result)).append('\n');
    var suites = result.suites();
    long failedSuites =
        suites.stream()
            .filter(
                suite -> suite.stream().anyMatch(block -> block.hasFailure() || block.isBroken()))
            .count();
    long passedSuites =
        suites.stream()
            .filter(
                suite ->
                    suite.stream()
                            .allMatch(
                                block ->
                                    !block.hasFailure()
                                        && block.ending().kind() == Ending.Kind.FINISHED)
                        && Counts.of(suite).total() > 0)
            .count();
    row(
        text,
        console,
        "Test Suites:",
        part(console, Style.BOLD_RED, failedSuites, "failed")
            + passed(console, passedSuites)
            + ", "
            + suites.size()
            + " total");
    row(
        text,
        console,
        "Tests:",
        tally(console, result.counts()) + ", " + result.counts().total() + " total");
    SnapshotCounts snapshots = result.snapshots();
    if (snapshots.total() + snapshots.obsolete() + snapshots.removed() > 0) {
      row(
          text,
          console,
          "Snapshots:",
          part(console, Style.BOLD_RED, snapshots.failed(), "failed")
              + part(console, Style.YELLOW, snapshots.obsolete(), "obsolete")
              + part(console, Style.YELLOW, snapshots.removed(), "removed")
              + part(console, Style.GREEN, snapshots.written(), "written")
              + part(console, Style.GREEN, snapshots.updated(), "updated")
              + part(console, Style.GREEN, snapshots.passed(), "passed")
              + snapshots.total()
              + " total");
    }
    row(text, console, "Time:", Words.decimal(result.duration().toNanos() / 1e9, 2) + "s");
    return text.toString();
  }

  static String tally(Console console, Counts counts) {
    return part(console, Style.BOLD_RED, counts.failed(), "failed")
        + part(console, Style.YELLOW, counts.skipped(), "skipped")
        + passed(console, counts.passed())
        + (counts.flaky() == 0
            ? ""
            : console.paint(Style.YELLOW, " (" + counts.flaky() + " flaky)"));
  }

  private static String slowest(Console console, RunResult result) {
    var slow = new ArrayList<TestResult>();
    for (BlockResult block : result.blocks()) {
      for (TestResult test : block.tests()) {
        if (test.ms() >= SLOW_MS) {
          slow.add(test);
        }
      }
    }
    slow.sort((left, right) -> Double.compare(right.ms(), left.ms()));
    var text =
        new StringBuilder(
            slow.isEmpty() ? "" : "\n" + console.paint(Style.BOLD, "Slowest Tests:") + "\n");
    for (TestResult test : slow.subList(0, Math.min(slow.size(), SLOWEST))) {
      text.append("  ")
          .append(Words.line(String.join(" › ", test.test().names()), 200))
          .append(console.paint(Style.DIM, " (" + Words.duration(test.ms()) + ")"))
          .append('\n');
    }
    return text.toString();
  }

  private static String passed(Console console, long count) {
    return count == 0 ? "0 passed" : console.paint(Style.GREEN, count + " passed");
  }

  private static String part(Console console, Style style, long count, String word) {
    return count == 0 ? "" : console.paint(style, count + " " + word) + ", ";
  }

  private static void row(StringBuilder text, Console console, String label, String content) {
    text.append(console.paint(Style.BOLD, label))
        .repeat(' ', 13 - label.length())
        .append(content)
        .append('\n');
  }
}
