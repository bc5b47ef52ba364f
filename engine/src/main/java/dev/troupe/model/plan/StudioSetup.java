package dev.troupe.model.plan;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a suite uses Studio, where its framework has settings of its own for that. */
public record StudioSetup(String suite, Live live, Launch launch) implements PlanFact {
  /**
   * For a Studio that is already open.
   *
   * @param obstacle why none can be used, in words that follow "because"
   * @param rojoFile the project that Rojo serves to it, if that is known
   * @param options replace those of the recipe
   * @param syncDelay the extra time that Rojo gets to bring the place up to date
   * @param start the limit for the plugin to begin a job
   * @param freeze the least time that a test may go without yielding
   */
  public record Live(
      @Nullable String obstacle,
      @Nullable String rojoFile,
      Map<String, Object> options,
      Duration syncDelay,
      Duration start,
      Duration freeze) {}

  /**
   * For a Studio that is launched. A file that is null is a temporary one.
   *
   * @param executableSetting the name of the setting for {@code executable}
   * @param environment added to that of Studio and of the build
   */
  public record Launch(
      @Nullable String executable,
      String executableSetting,
      Map<String, String> environment,
      Build build,
      @Nullable Path script,
      @Nullable Path log,
      boolean quits,
      Duration start) {}

  /**
   * How the place is built.
   *
   * @param command for a shell, with {@code ${projectFile}} and {@code ${placeFile}} to fill in
   * @param advice what to try if it fails
   * @param projectFile where a generated Rojo project goes
   */
  public record Build(String command, String advice, Path projectFile, @Nullable Path placeFile) {}

  public static @Nullable StudioSetup of(List<PlanFact> facts, String suite) {
    return PlanFact.among(facts, StudioSetup.class).stream()
        .filter(setup -> setup.suite.equals(suite))
        .findFirst()
        .orElse(null);
  }
}
