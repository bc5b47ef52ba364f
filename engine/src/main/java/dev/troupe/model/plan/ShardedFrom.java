package dev.troupe.model.plan;

/**
 * {@code digest} is the same for all the shards of one run, and stands for the blocks they share.
 */
public record ShardedFrom(String digest) implements PlanFact {}
