package dev.troupe.pipeline.discovery;

import dev.troupe.model.block.Recipe;
import dev.troupe.project.config.Suite;
import java.util.function.Consumer;

/** Finds the specs of a framework whose tests are not Luau files as they stand. Thread-safe. */
public interface Specialist extends AutoCloseable {
  /**
   * May prepare the project first, as a compile does, so no other suite has been looked at yet.
   *
   * @param usual the recipe that the config alone would give
   */
  Discovered.SuiteSpecs find(
      DiscoveryContext context, Suite suite, Recipe usual, Consumer<String> notes);

  /** Stops whatever it kept running between runs. */
  @Override
  void close();
}
