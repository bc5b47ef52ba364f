package dev.troupe.discovery;

import dev.troupe.block.Recipe;
import dev.troupe.project.Suite;
import java.util.function.Consumer;

/** Finds the specs of a framework whose tests are not Luau files as they stand. Thread-safe. */
public interface Specialist extends AutoCloseable {
  /**
   * May prepare the project first, as a compile does, so no other suite has been looked at yet.
   *
   * @param usual the recipe that the config alone would give
   */
  Discovered.SuiteSpecs find(Survey survey, Suite suite, Recipe usual, Consumer<String> notes);

  /** Stops whatever it kept running between runs. */
  @Override
  void close();
}
