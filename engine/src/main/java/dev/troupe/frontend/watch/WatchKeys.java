package dev.troupe.frontend.watch;

import dev.troupe.model.result.Words;
import dev.troupe.report.Console;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of watch mode, and the line on which a filter is typed. */
final class WatchKeys {
  private static final int ESCAPE = 27;
  private static final int DELETE = 127;

  private final Console console;
  private @Nullable String filter;
  private @Nullable String path;
  private @Nullable StringBuilder typed;
  private boolean isTypingPath;
  private int previous;

  WatchKeys(Console console, @Nullable String filter) {
    this.console = console;
    this.filter = filter;
  }

  @Nullable String filter() {
    return filter;
  }

  /** Part of the paths of the specs to run. */
  @Nullable String path() {
    return path;
  }

  void showBanner(Path root, List<String> stillFailing) {
    if (!stillFailing.isEmpty()) {
      console.warning(
          Words.line(
              "still failing from an earlier pass: " + String.join(", ", stillFailing), 300));
    }
    console.note("\nWatching " + root + " — save a file to re-run (ctrl+c to quit)");
    console.note(
        (path == null ? "" : "Path: \"" + path + "\". ")
            + (filter == null ? "" : "Filter: \"" + filter + "\". ")
            + "Keys: enter rerun, a all, f failed, p path, t filter, u update snapshots, q quit");
  }

  /** What the key asks for, or null to quit. The end of input, -1, asks for nothing. */
  @Nullable PassRequest press(int key, PassRequest latest) {
    boolean endsCrLf = previous == '\r' && key == '\n';
    previous = key;
    if (endsCrLf) {
      return PassRequest.NOTHING;
    } else if (typed != null) {
      return type(typed, key);
    }
    return switch (Character.toLowerCase(key)) {
      case 'a' -> PassRequest.ALL;
      case 'f' -> PassRequest.FAILED;
      case 'u' -> PassRequest.UPDATE;
      case 'q' -> null;
      // Accepting snapshots is never repeated.
      case '\r', '\n' ->
          new PassRequest(latest.all(), latest.failed(), false, false, latest.paths());
      case 't', 'p' -> {
        isTypingPath = Character.toLowerCase(key) == 'p';
        typed = new StringBuilder();
        yield type(typed, -1);
      }
      default -> PassRequest.NOTHING;
    };
  }

  private PassRequest type(StringBuilder line, int key) {
    if (key == '\n' || key == '\r' || key == ESCAPE) {
      console.status("");
      typed = null;
      if (key == ESCAPE) {
        return PassRequest.NOTHING;
      }
      String text = line.isEmpty() ? null : line.toString();
      path = isTypingPath ? text : path;
      filter = isTypingPath ? filter : text;
      return PassRequest.ALL;
    } else if (key == DELETE || key == '\b') {
      line.setLength(Math.max(line.length() - 1, 0));
    } else if (key >= ' ') {
      line.append((char) key);
    }
    console.status(
        Words.line(
            (isTypingPath ? "Part of a path" : "Filter") + " (empty for none): " + line,
            console.width() - 2));
    return PassRequest.NOTHING;
  }
}
