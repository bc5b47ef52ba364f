package dev.troupe.report;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.model.block.Failure;
import dev.troupe.model.result.Doubt;
import dev.troupe.model.result.TestResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a test failed: a project path and a line, which is 0 if unknown. */
public record Location(String file, int line) {
  /** It takes no character that a path cannot have on Windows, since a message may be any text. */
  private static final Pattern POSITION =
      Pattern.compile("(?:^|: )([^\\p{Cntrl}:\"<>|?*]+?\\.(?:luau?|tsx?)):(\\d{1,9})\\b");

  /** The position that an error names, or else the innermost frame, or else the declaration. */
  public static Location of(TestResult result) {
    Failure failure =
        requireNonNullElse(
            result.failure(), result.flaked() == null ? Failure.error("") : result.flaked());
    return of(failure, new Location(result.test().spec(), result.test().line()));
  }

  public static Location of(Doubt doubt) {
    return of(
        doubt.cause(), new Location(doubt.spec(), doubt.test() == null ? 0 : doubt.test().line()));
  }

  private static Location of(Failure failure, Location declared) {
    Location named =
        failure.type() == Failure.Type.ERROR
            ? firstIn(failure.message().lines().findFirst().orElse(""))
            : null;
    Location framed = firstIn(requireNonNullElse(failure.trace(), ""));
    return named != null ? named : framed != null ? framed : declared;
  }

  /** The first position that a message or a trace names. */
  public static @Nullable Location firstIn(String text) {
    return text.lines()
        .map(line -> POSITION.matcher(line.substring(0, Math.min(line.length(), 1000))))
        .filter(Matcher::find)
        .map(found -> new Location(found.group(1), Integer.parseInt(found.group(2))))
        .findFirst()
        .orElse(null);
  }

  @Override
  public String toString() {
    return line == 0 ? file : file + ":" + line;
  }
}
