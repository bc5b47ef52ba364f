package dev.troupe.farm.api;

import static java.util.Objects.requireNonNull;

import java.util.Locale;

/** What a client made of one attempt of a block. */
public record AttemptVerdict(int block, int attempt, Outcome outcome) {
  public AttemptVerdict {
    requireNonNull(outcome);
  }

  public enum Outcome {
    PASSED,
    FAILED,
    /** Another attempt speaks for the block. */
    REPEATED,
    KILLED,
    SURVIVED;

    /** As a {@link FarmStatus.Span} spells it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
