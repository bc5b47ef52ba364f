package dev.troupe.model.block;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Why a test failed. The fields up to {@code trace} are lest's.
 *
 * @param difference both values over several lines
 */
public record Failure(
    Type type,
    String message,
    @Nullable String expected,
    @Nullable String received,
    @Nullable String trace,
    @Nullable Difference difference,
    List<Mismatch> mismatches) {

  public Failure {
    mismatches = List.copyOf(mismatches);
  }

  public enum Type {
    ASSERTION,
    ERROR,
    SNAPSHOT
  }

  /**
   * Two values for a diff.
   *
   * @param at the path of the first difference, and what each side holds there
   */
  public record Difference(String expected, String received, @Nullable String at) {}

  /**
   * A snapshot that did not match.
   *
   * @param detail a line diff, or else the reason that there is none
   * @param texts the stored and the received text, if there are both
   */
  public record Mismatch(String key, String detail, @Nullable Difference texts) {}

  /** What the message leaves out, as plain text: both values, the trace, or the diffs. */
  public String details() {
    return switch (type) {
      case ASSERTION ->
          ((expected == null ? "" : "expected: " + expected + "\n")
                  + (received == null ? "" : "received: " + received))
              .stripTrailing();
      case ERROR -> requireNonNullElse(trace, "");
      case SNAPSHOT ->
          mismatches.stream()
              .map(mismatch -> "snapshot \"" + mismatch.key + "\":\n" + mismatch.detail)
              .collect(Collectors.joining("\n"));
    };
  }

  public static Failure error(String message) {
    return new Failure(Type.ERROR, message, null, null, null, null, List.of());
  }

  public static Failure snapshots(List<Mismatch> mismatches) {
    String message =
        mismatches.size() == 1
            ? "snapshot \"" + mismatches.getFirst().key() + "\" did not match the stored value"
            : mismatches.size() + " snapshots did not match their stored values";
    return new Failure(Type.SNAPSHOT, message, null, null, null, null, mismatches);
  }
}
