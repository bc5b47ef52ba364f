package dev.troupe.report;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.model.block.Failure;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.Doubt;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import dev.troupe.pipeline.diff.LineDiff;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** For a reader who pays by the word: failures only, each with its place and how to rerun it. */
final class AgentReport implements RunListener {
  private static final int MAX_FAILURES = 25;
  private static final int MAX_LINES = 20;
  private static final int MAX_LINE_LENGTH = 300;
  private static final int DIFF_CONTEXT = 2;

  private final Console console;
  private final boolean verbose;
  private final Rerun rerun;
  private final StringBuilder text = new StringBuilder();
  private final Set<Location> sharedLines = new HashSet<>();

  AgentReport(Console console, boolean verbose, Rerun rerun) {
    this.console = console;
    this.verbose = verbose;
    this.rerun = rerun;
  }

  @Override
  public void finished(RunResult result) {
    findSharedLines(result);
    int failures = 0;
    for (BlockResult block : result.blocks()) {
      for (TestResult test : block.tests()) {
        Failure failure = test.failed() ? test.failure() : test.flaked();
        if (failure != null && (++failures <= MAX_FAILURES || verbose)) {
          describe(block, test, failure);
        }
      }
    }
    if (failures > MAX_FAILURES && !verbose) {
      text.append(failures - MAX_FAILURES).append(" more not shown; add --verbose to see them\n");
    }
    doubts(result.doubts());
    result.notes().forEach(note -> line("note: ", note.text()));
    text.append(verdict(result)).append(": ").append(Summary.oneLine(console, result)).append('\n');
    console.print(text.toString());
  }

  private void doubts(List<Doubt> doubts) {
    int shown = verbose ? doubts.size() : Math.min(doubts.size(), MAX_FAILURES);
    for (Doubt doubt : doubts.subList(0, shown)) {
      line("DOUBT ", Location.of(doubt) + " " + doubt.subject().replace(" › ", " > "));
      line("  ", doubt.text());
    }
    if (shown < doubts.size()) {
      line("", Words.count(doubts.size() - shown, "more doubt") + "; add --verbose to see them");
    }
  }

  /** The lines that declare several tests, as a loop does. They may be in several blocks. */
  private void findSharedLines(RunResult result) {
    var firstAt = new HashMap<Location, TestCase>();
    for (BlockResult block : result.blocks()) {
      for (TestResult test : block.tests()) {
        TestCase first = firstAt.putIfAbsent(declarationOf(test), test.test());
        if (first != null && !first.names().equals(test.test().names())) {
          sharedLines.add(declarationOf(test));
        }
      }
    }
  }

  private static Location declarationOf(TestResult test) {
    return new Location(test.test().spec(), test.test().line());
  }

  /** Counts alone would read as a pass when the run failed for some other reason. */
  private static String verdict(RunResult result) {
    return switch (result.exitCode()) {
      case 0 -> "PASSED";
      case RunResult.FAILED -> "FAILED";
      case RunResult.INTERRUPTED -> "CANCELLED";
      default -> "ERROR";
    };
  }

  private void describe(BlockResult block, TestResult test, Failure failure) {
    String hook =
        test.verdict() instanceof TestResult.Failed failed
                && failed.origin() != null
                && !test.isStandIn()
            ? " (in " + failed.origin() + ")"
            : "";
    line(
        test.failed() ? "FAIL " : "FLAKY ",
        Location.of(test) + " " + String.join(" > ", test.test().names()) + hook);
    lines("  ", failure.message().lines().toList());
    Failure.Difference difference = failure.difference();
    if (difference != null && difference.at() != null) {
      line("  first difference at ", difference.at());
    }
    if (difference != null
        && (difference.expected() + difference.received()).contains("\n")
        && !difference.expected().equals(difference.received())) {
      diff(difference.expected(), difference.received());
    } else if (failure.type() == Failure.Type.ASSERTION) {
      lines("  ", failure.details().lines().toList());
    }
    failure.mismatches().forEach(this::mismatch);
    List<String> frames = requireNonNullElse(failure.trace(), "").lines().toList();
    lines("  at ", frames.size() > 1 ? frames : List.of());
    lines("  printed: ", test.output().lines().toList());
    ReplayText.linesOf(rerun, block.block(), test).forEach(line -> line("  ", line));
    if (test.replay().seed() != null) {
      return;
    }
    text.append("  rerun: ")
        .append(
            Words.line(
                rerun.commandFor(
                    block.block().recipe().suite(),
                    test,
                    sharedLines.contains(declarationOf(test))),
                Integer.MAX_VALUE))
        .append('\n');
  }

  private void mismatch(Failure.Mismatch mismatch) {
    Failure.Difference texts = mismatch.texts();
    if (texts == null) {
      lines("  ", mismatch.detail().lines().toList());
    } else {
      diff(SnapshotText.expand(texts.expected()), SnapshotText.expand(texts.received()));
    }
  }

  private void diff(String expected, String received) {
    line("  ", "- expected, + received");
    lines("  ", LineDiff.brief(expected, received, DIFF_CONTEXT));
  }

  private void lines(String prefix, List<String> lines) {
    int shown = verbose ? lines.size() : Math.min(lines.size(), MAX_LINES);
    lines.subList(0, shown).forEach(line -> line(prefix, line));
    if (shown < lines.size()) {
      line("  … ", Words.count(lines.size() - shown, "more line"));
    }
  }

  private void line(String prefix, String content) {
    text.append(prefix)
        .append(Words.line(content, verbose ? Integer.MAX_VALUE : MAX_LINE_LENGTH))
        .append('\n');
  }
}
