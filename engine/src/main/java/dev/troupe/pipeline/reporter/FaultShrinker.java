package dev.troupe.pipeline.reporter;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the fewest of a seed's faults that still fail a test, by leaving out ever smaller runs
 * of them. It ends where no single one can go.
 */
final class FaultShrinker {
  private static final int MAX_TRIES = 300;

  private List<String> failing;
  private int length;
  private int start;
  private int tries;
  private boolean hasShrunkThisRound;

  FaultShrinker(List<String> faults) {
    failing = faults;
    length = faults.size();
  }

  /** The faults to try next, or null when it is done. */
  @Nullable List<String> next() {
    if (start >= failing.size()) {
      if (failing.isEmpty() || (length == 1 && !hasShrunkThisRound)) {
        return null;
      }
      length = Math.max(Math.min(length, failing.size()) / 2, 1);
      start = 0;
      hasShrunkThisRound = false;
    }
    if (++tries > MAX_TRIES) {
      return null;
    }
    var fewer = new ArrayList<>(failing);
    fewer.subList(start, Math.min(start + length, fewer.size())).clear();
    return fewer;
  }

  /** The last try failed the test too, and {@code injected} are the faults that it came to. */
  void stillFails(List<String> injected) {
    failing = injected;
    hasShrunkThisRound = true;
  }

  void passes() {
    start += length;
  }
}
