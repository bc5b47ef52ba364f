package dev.troupe.framework;

import dev.troupe.model.block.Recipe;
import dev.troupe.model.plan.PlanFact;
import dev.troupe.model.request.RunRequest;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.typescript.CompileSettings;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the specs of a framework whose tests are not Luau files as they stand. Thread-safe. */
public interface SuiteBuilder {
  /**
   * May build the project first, so no other suite has been looked at yet.
   *
   * @param usual the recipe that the config alone would give
   */
  SuiteSpecs find(DiscoveryContext context, Suite suite, Recipe usual, Consumer<PlanFact> facts);

  /**
   * How the project is compiled for this request, if it has a say in that. Its other suites follow
   * that too.
   */
  default @Nullable CompileSettings compileSettings(RunRequest request, Workspace workspace) {
    return null;
  }
}
