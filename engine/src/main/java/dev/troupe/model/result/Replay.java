package dev.troupe.model.result;

import dev.troupe.model.block.Story;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to see a verdict again.
 *
 * @param seed the lowest that failed the test, or else the first; null if the run has none
 * @param failedSeeds how many of the {@code seeds} that ran the test failed it
 * @param unshrunkFaults how many faults the seed injected, before the story was cut down to those
 *     that matter
 */
public record Replay(
    @Nullable Long seed, int failedSeeds, int seeds, @Nullable Story story, int unshrunkFaults) {
  public static final Replay NONE = new Replay(null, 0, 0, null, 0);

  public Replay with(Story other) {
    return new Replay(
        seed, failedSeeds, seeds, other, Math.max(unshrunkFaults, other.faults().size()));
  }
}
