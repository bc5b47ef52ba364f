package dev.troupe.cli;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.ToolError;
import dev.troupe.model.request.Seeds;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that run specs under seeds. */
final class SeedOptions {
  @Option(
      names = "--seeds",
      paramLabel = "N",
      description =
          "Run each spec under N seeds, from 1 or from --seed. A test fails if any seed fails it.")
  @Nullable Integer count;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Seed math.random, Random.new() and a world's chaos.")
  @Nullable Long first;

  @Option(
      names = "--shuffle",
      description = "Let the seed order each spec's tests. With no seed, one is drawn.")
  boolean shuffle;

  /** Null if no seed is wanted. */
  @Nullable Seeds seeds() {
    if (count == null && first == null) {
      return shuffle ? new Seeds(ThreadLocalRandom.current().nextInt(1, 1_000_000), 1, true) : null;
    }
    var seeds = new Seeds(requireNonNullElse(first, 1L), requireNonNullElse(count, 1), shuffle);
    if (seeds.count() < 1 || seeds.count() > Seeds.MAX_BLOCKS) {
      throw new ToolError("--seeds must be from 1 to " + Seeds.MAX_BLOCKS + ", but is " + count);
    } else if (seeds.first() < 0 || seeds.first() > Seeds.MAX_SEED - seeds.count() + 1) {
      throw new ToolError("seeds must be from 0 to " + Seeds.MAX_SEED + ", but --seed is " + first);
    }
    return seeds;
  }
}
