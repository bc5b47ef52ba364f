package dev.troupe.pipeline.discovery;

import dev.troupe.framework.SuiteSpecs;
import dev.troupe.model.plan.PlanFact;
import java.util.List;

/**
 * The specs of the selected suites, in plan order.
 *
 * @param suites those that have a spec
 */
public record Discovered(List<SuiteSpecs> suites, List<PlanFact> facts) {}
