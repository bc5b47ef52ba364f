package dev.troupe.model.plan;

/** A reason that the run fails even if all of its tests pass. */
public record Shortfall(String text) implements PlanFact {}
