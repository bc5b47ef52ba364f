package dev.troupe.framework;

import dev.troupe.model.block.Recipe;
import dev.troupe.model.plan.PlanFact;
import dev.troupe.model.request.RunRequest;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds the specs of a framework whose tests are not Luau files as they stand. Thread-safe. */
public interface SuiteBuilder extends AutoCloseable {
  /**
   * May build the project first, so no other suite has been looked at yet.
   *
   * @param usual the recipe that the config alone would give
   */
  SuiteSpecs find(DiscoveryContext context, Suite suite, Recipe usual, Consumer<PlanFact> facts);

  /** The project paths that a build for this request may write. */
  Predicate<String> outputs(RunRequest request, Workspace workspace);

  /** Stops whatever it kept running between runs. */
  @Override
  void close();
}
