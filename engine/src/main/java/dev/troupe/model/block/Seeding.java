package dev.troupe.model.block;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The seed that a block runs under.
 *
 * @param shuffles whether the seed also orders its tests
 * @param onlyFaults if not null, a world's chaos injects no faults but these
 */
public record Seeding(long seed, boolean shuffles, @Nullable List<String> onlyFaults) {}
