package dev.troupe.backend.lune;

import dev.troupe.backend.harness.Harness;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Failure;
import dev.troupe.project.files.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the errors of background threads in what a runtime prints. Its scheduler tells no one else
 * of them, and a spec's own printing arrives as events, so it cannot be mistaken for one.
 */
final class ThreadErrors {
  private static final int MAX_CHARACTERS = 64 << 10;
  private static final Pattern COLOUR = Pattern.compile("\u001B\\[[0-9;]*m");
  private static final Pattern FRAME =
      Pattern.compile("Script '(?!__)(.*)', Line (\\d+)(?: - (function) '(.*)')?");

  private final @Nullable String endWithoutTrace;
  private final StringBuilder message = new StringBuilder();
  private @Nullable List<String> frames;
  private boolean hasForeignFrame;
  private boolean hasCompany;

  /** Lune 0.8 leaves out a trace that has one of our chunks in it, and prints an empty line. */
  ThreadErrors(Backend backend, boolean isOldLune) {
    endWithoutTrace = backend == Backend.LUTE ? "stacktrace:" : isOldLune ? "" : null;
  }

  /** Another program now prints here, which may be a Lune with errors that are not the block's. */
  void expectCompany() {
    hasCompany = true;
  }

  /** The harness has spoken, so what was printed before is no part of an error. */
  void restart() {
    message.setLength(0);
    frames = null;
    hasForeignFrame = false;
  }

  /** Takes the next line, and returns the error that it completes, if any. */
  @Nullable Failure accept(String text) {
    String line = text.indexOf('\u001B') < 0 ? text : COLOUR.matcher(text).replaceAll("");
    String bare = line.strip();
    if (bare.equals(endWithoutTrace)) {
      return complete(List.of());
    } else if (bare.equals("[Stack Begin]")) {
      frames = new ArrayList<>();
    } else if (frames == null) {
      message.append(line, 0, Math.min(line.length(), MAX_CHARACTERS - message.length()));
    } else if (bare.equals("[Stack End]")) {
      boolean isForeign = hasCompany && hasForeignFrame && frames.isEmpty();
      Failure failure = complete(frames);
      return isForeign ? null : failure;
    } else if (!bare.contains(Harness.FOLDER)) {
      var frame = FRAME.matcher(bare);
      // Lune names the files that it loads itself without their extension.
      if (frame.matches() && Paths.isLuau(frame.group(1))) {
        frames.add(frame.replaceFirst(frame.group(3) == null ? "$1:$2" : "$1:$2 $3 $4"));
      } else {
        hasForeignFrame |= frame.matches();
      }
    }
    return null;
  }

  /** Whether the last line was part of a trace that the failure will show better. */
  boolean isInOwnTrace() {
    return frames != null && !hasCompany;
  }

  private Failure complete(List<String> trace) {
    String text = "a background thread failed: " + message.toString().strip();
    restart();
    return new Failure(
        Failure.Type.ERROR,
        text,
        null,
        null,
        trace.isEmpty() ? null : String.join("\n", trace),
        null,
        List.of());
  }
}
