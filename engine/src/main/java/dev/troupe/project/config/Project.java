package dev.troupe.project.config;

import dev.troupe.input.Ci;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A folder of specs and its settings.
 *
 * @param file the config file, if there is one
 * @param environment the caller's variables over those of {@code .env}
 * @param callerEnvironment the caller's alone, for what no file of a project may decide
 * @param warnings about the config, for standard error
 */
public record Project(
    Path root,
    @Nullable Path file,
    List<Suite> suites,
    Settings settings,
    Coverage coverage,
    Engines engines,
    Map<String, String> environment,
    Map<String, String> callerEnvironment,
    List<String> warnings) {

  /**
   * The {@code [settings]} and {@code [aliases]} tables, and {@code [farm] url}.
   *
   * @param backend as written; otherwise each framework has its default
   * @param workers 0 for one a core
   */
  public record Settings(
      @Nullable Backend backend,
      long timeoutMs,
      int workers,
      long memoryMb,
      Recipe.Requires requires,
      @Nullable String farmUrl) {}

  /** The {@code [coverage]} table. */
  public record Coverage(@Nullable Globs include, Globs exclude, CoverageMinimums minimums) {}

  /** The programs that {@code [studio]} and {@code [gargantuan]} name, as written. */
  public record Engines(@Nullable String studioExecutable, @Nullable String gargantuanBinary) {}

  /** The files that can change how any spec runs, present or not. */
  public List<String> settingsFiles() {
    var paths = new ArrayList<>(ProjectReader.FILE_NAMES);
    paths.add(".env");
    if (file != null) {
      paths.add(Paths.of(root, file));
    }
    return paths;
  }

  public Place placeOf(String suite) {
    return suites.stream()
        .filter(each -> each.name().equals(suite))
        .map(Suite::place)
        .findFirst()
        .orElse(new Place(null, null, null, null));
  }

  public boolean hasSuite(String name) {
    return suites.stream().anyMatch(suite -> suite.name().equals(name));
  }

  public boolean hasSuiteOf(String framework) {
    return suites.stream().anyMatch(suite -> framework.equals(suite.framework()));
  }

  public boolean isCi() {
    return Ci.isOn(environment);
  }
}
