package dev.troupe.framework;

import dev.troupe.project.config.Suite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The specs of one suite, in plan order.
 *
 * @param planner null if each spec is a block, and the require graph says what affects it
 */
public record SuiteSpecs(Suite suite, List<Spec> specs, @Nullable SuitePlanner planner) {
  public SuiteSpecs(Suite suite, List<Spec> specs) {
    this(suite, specs, null);
  }
}
