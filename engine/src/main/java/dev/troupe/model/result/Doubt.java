package dev.troupe.model.result;

import dev.troupe.model.block.Event;
import dev.troupe.model.block.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Something that failed no test but may hide a fault. Every report shows it.
 *
 * @param test the test that caused it, or null if the spec's body or a hook did
 * @param cause its message and where it happened
 * @param times how often it happened in just this way
 */
public record Doubt(
    Event.Doubted.Kind kind, String spec, @Nullable TestCase test, Failure cause, int times) {

  /** What happened, without the spec or the test. */
  public String text() {
    String prefix =
        switch (kind) {
          case THREAD_ERROR -> "error in a thread: ";
          case MISSING_MEMBER -> "outside any test: ";
          case CLOSED_THREAD, ABANDONED_THREAD -> "";
        };
    return prefix + cause.message() + (times == 1 ? "" : " (" + times + " times)");
  }

  /** The test's full name, or else the spec. */
  public String subject() {
    return test == null ? spec : String.join(" › ", test.names());
  }

  public Doubt withTimes(int other) {
    return new Doubt(kind, spec, test, cause, other);
  }
}
