package dev.troupe.pipeline.discovery;

import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import dev.troupe.project.config.Suite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The specs of the selected suites, in plan order, and any notes for the report. */
public record Discovered(List<SuiteSpecs> suites, List<String> notes) {
  /** A suite that has at least one spec. */
  public record SuiteSpecs(Suite suite, List<Spec> specs, @Nullable SuitePlanner tailor) {
    public SuiteSpecs(Suite suite, List<Spec> specs) {
      this(suite, specs, null);
    }
  }

  /** A whole spec, and how to run it. */
  public record Spec(Target target, Recipe recipe) {
    public String path() {
      return target.path();
    }
  }
}
