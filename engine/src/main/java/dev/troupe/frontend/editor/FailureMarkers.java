package dev.troupe.frontend.editor;

import dev.troupe.model.block.Event;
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
      findings.add(
          finding(
              text,
              at,
              framesOf(failure.trace()),
              difference == null ? failure.expected() : difference.expected(),
              difference == null ? failure.received() : difference.received()));
    }
    Stream.concat(failure.mismatches().stream(), result.snapshots().leftover().stream())
        .forEach(mismatch -> findings.add(of(mismatch, matcherOf(mismatch, result))));
    return findings;
  }

  /** Text that is safe to show, and short enough for an editor to hold. */
  static String shown(String text) {
    return Words.visible(
        text.length() <= MAX_CHARS
            ? text
            : text.substring(0, MAX_CHARS) + "\n… the rest was left out\n");
  }

  private static @Nullable List<Message.Frame> framesOf(@Nullable String trace) {
    return trace == null ? null : trace.lines().map(FailureMarkers::frameOf).toList();
  }

  /** An editor shows the place beside the label, which is therefore the rest of the line. */
  private static Message.Frame frameOf(String line) {
    Location at = Location.firstIn(line);
    if (at == null) {
      return new Message.Frame(shown(line), null, 0);
    }
    String rest = line.replace(at.toString(), "").replaceFirst("^:?\\s*(in )?(function )?", "");
    return new Message.Frame(shown(rest.isBlank() ? "(anonymous)" : rest), at.file(), at.line());
  }

  /** Of two snapshots with one key, the later is the one at fault. */
  private static Location matcherOf(Failure.Mismatch mismatch, TestResult result) {
    int line =
        result.snapshots().taken().reversed().stream()
            .filter(taken -> taken.key().equals(mismatch.key()) && taken.line() > 0)
            .map(Event.SnapshotTaken::line)
            .findFirst()
            .orElse(result.test().line());
    return new Location(result.test().spec(), line);
  }

  private static Message.Finding of(Failure.Mismatch mismatch, Location at) {
    String text = "Snapshot \"" + mismatch.key() + "\" did not match";
    Failure.Difference texts = mismatch.texts();
    return texts == null
        ? finding(text + ": " + mismatch.detail(), at, null, null, null)
        : finding(
            text,
            at,
            null,
            SnapshotText.expand(texts.expected()),
            SnapshotText.expand(texts.received()));
  }

  private static Message.Finding finding(
      String text,
      Location at,
      @Nullable List<Message.Frame> frames,
      @Nullable String expected,
      @Nullable String received) {
    return expected == null || received == null
        ? new Message.Finding(shown(text), at.file(), at.line(), null, null, frames)
        : new Message.Finding(
            shown(text), at.file(), at.line(), shown(expected), shown(received), frames);
  }
}
