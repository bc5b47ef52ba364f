package dev.troupe.frontend.editor;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.model.block.Failure;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import dev.troupe.report.Location;
import dev.troupe.report.SnapshotText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a failure into what an editor shows at a line. */
final class FailureMarkers {
  private static final int MAX_CHARS = 200_000;

  private FailureMarkers() {}

  static List<Message.Finding> of(TestResult result, TestResult.Failed failed) {
    Failure failure = failed.failure();
    Location at = Location.of(result);
    var findings = new ArrayList<Message.Finding>();
    if (failure.type() != Failure.Type.SNAPSHOT) {
      Failure.Difference difference = failure.difference();
      String text =
          (failed.origin() == null ? "" : "In " + failed.origin() + ": ") + failure.message();
      if (difference != null && difference.at() != null) {
        text += "\nFirst difference at " + difference.at();
      }
      String trace = requireNonNullElse(failure.trace(), "");
      findings.add(
          finding(
              trace.lines().count() > 1 ? text + "\n\n" + trace : text,
              at,
              difference == null ? failure.expected() : difference.expected(),
              difference == null ? failure.received() : difference.received()));
    }
    Stream.concat(failure.mismatches().stream(), result.snapshots().leftover().stream())
        .forEach(mismatch -> findings.add(of(mismatch, at)));
    return findings;
  }

  /** Text that is safe to show, and short enough for an editor to hold. */
  static String shown(String text) {
    return Words.visible(
        text.length() <= MAX_CHARS
            ? text
            : text.substring(0, MAX_CHARS) + "\n… the rest was left out\n");
  }

  private static Message.Finding of(Failure.Mismatch mismatch, Location at) {
    String text = "Snapshot \"" + mismatch.key() + "\" did not match";
    Failure.Difference texts = mismatch.texts();
    return texts == null
        ? finding(text + ": " + mismatch.detail(), at, null, null)
        : finding(
            text, at, SnapshotText.expand(texts.expected()), SnapshotText.expand(texts.received()));
  }

  private static Message.Finding finding(
      String text, Location at, @Nullable String expected, @Nullable String received) {
    return expected == null || received == null
        ? new Message.Finding(shown(text), at.file(), at.line(), null, null)
        : new Message.Finding(shown(text), at.file(), at.line(), shown(expected), shown(received));
  }
}
