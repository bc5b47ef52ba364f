package dev.troupe.report;

import org.jspecify.annotations.Nullable;

/**
 * How much the report for people shows.
 *
 * @param verbose every test, every failure and all output
 * @param slowest how many of the slowest tests to list, or null for a few, if they are slow
 * @param outputIsLive whether what tests print has been shown as it came
 */
public record Presentation(boolean verbose, @Nullable Integer slowest, boolean outputIsLive) {}
