package dev.troupe.backend.harness;

import dev.troupe.model.result.Tracebacks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a Luau traceback down to the user's own frames. */
final class Traces {
  private static final int KEPT_AT_EACH_END = 20;

  private Traces() {}

  /** An error from one of Lune's libraries ends in a traceback, which the failure has already. */
  static String withoutTrace(String message) {
    int trace = message.indexOf("\nstack traceback:\n");
    return trace >= 0 && message.indexOf(Harness.FOLDER, trace) > 0
        ? message.substring(0, trace)
        : Tracebacks.withoutOwnFrames(message);
  }

  static @Nullable String clean(@Nullable String trace) {
    if (trace == null) {
      return null;
    }
    List<String> frames =
        trace
            .lines()
            .map(String::strip)
            .filter(
                frame ->
                    !frame.isEmpty() && !frame.startsWith("[C]") && !frame.contains(Harness.FOLDER))
            .filter(frame -> !frame.startsWith("start:") && !frame.equals("stack traceback:"))
            .filter(frame -> !frame.startsWith("__mlua_"))
            .toList();
    int omitted = frames.size() - 2 * KEPT_AT_EACH_END;
    if (omitted > 1) {
      var ends = new ArrayList<>(frames.subList(0, KEPT_AT_EACH_END));
      ends.add("... " + omitted + " more");
      ends.addAll(frames.subList(KEPT_AT_EACH_END + omitted, frames.size()));
      frames = ends;
    }
    return frames.isEmpty() ? null : String.join("\n", frames);
  }
}
