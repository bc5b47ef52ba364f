package dev.troupe.model.plan;

/** The filter matches a test of some shard, so it is no mistake if this one has none. */
public record FilterMatchesElsewhere() implements PlanFact {}
