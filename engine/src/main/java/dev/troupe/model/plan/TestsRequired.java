package dev.troupe.model.plan;

/** The run ends with this {@code error} if it has no test, and no {@link Note} explains that. */
public record TestsRequired(String error) implements PlanFact {}
