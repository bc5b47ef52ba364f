package dev.troupe.project.config;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.TextFile;
import dev.troupe.input.TomlSection;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a folder's project from its config and {@code .env}, or else from what it holds. */
public final class ProjectReader {
  /** In order of preference. */
  public static final List<String> FILE_NAMES = List.of("troupe.toml", "lest.toml");

  public static final int MAX_WORKERS = 1024;
  public static final int MAX_RETRIES = 100;

  /** With no suites, the files that may be specs. The first is all that lest itself takes. */
  private static final List<String> CANDIDATES =
      List.of(
          "**/*.spec.luau",
          "**/*.spec.lua",
          "**/*.test.{lua,luau}",
          "**/__tests__/**/*.{lua,luau}",
          "**/*.{spec,test}/init.{lua,luau}",
          "**/{spec,test}.{lua,luau}");

  private final KnownFrameworks frameworks;

  public ProjectReader(KnownFrameworks frameworks) {
    this.frameworks = frameworks;
  }

  /** The config that a run in {@code directory} reads unasked, if there is one. */
  public static @Nullable Path configIn(Path directory) {
    return FILE_NAMES.stream()
        .map(directory::resolve)
        .filter(Files::exists)
        .findFirst()
        .orElse(null);
  }

  /**
   * Reads the project that {@code config} describes, or else the one in {@code directory}.
   *
   * @throws ToolError if the config cannot be understood
   */
  public Project read(Path directory, @Nullable Path config, Map<String, String> environment) {
    return read(directory, config, environment, null);
  }

  /**
   * The project in {@code directory} with only the suites of one framework. If it has none, it gets
   * one of {@code files}.
   */
  public Project readOnly(
      String framework, Globs files, Path directory, Map<String, String> environment) {
    return read(directory, null, environment, new OnlySuite(framework, files));
  }

  private record OnlySuite(String framework, Globs files) {}

  private Project read(
      Path directory,
      @Nullable Path config,
      Map<String, String> environment,
      @Nullable OnlySuite only) {
    Path file = config != null ? directory.resolve(config).normalize() : configIn(directory);
    Path root = file == null ? directory : requireNonNullElse(file.getParent(), file);
    var top =
        file == null
            ? TomlSection.empty()
            : TomlSection.parse(Paths.of(directory, file), TextFile.read(file));
    Path dotEnv = root.resolve(".env");
    var merged =
        Files.isRegularFile(dotEnv)
            ? DotEnv.merge(Paths.of(directory, dotEnv), TextFile.read(dotEnv), environment)
            : environment;
    var settings = new ConfigFile(root, top);
    var suites = new ArrayList<>(settings.suites(frameworks.names()));
    suites.removeIf(suite -> only != null && !only.framework.equals(suite.framework()));
    if (suites.isEmpty()) {
      suites.addAll(
          only == null
              ? implicitSuites(root, file, settings)
              : List.of(settings.implicitSuite(only.framework, only.files).of(only.framework)));
    }
    return project(root, file, settings, suites, merged, environment);
  }

  /** The project that {@code root} would be if it had no config. */
  public Project readUnconfigured(Path root, Map<String, String> environment) {
    var settings = new ConfigFile(root, TomlSection.empty());
    return project(
        root, null, settings, implicitSuites(root, null, settings), environment, environment);
  }

  /** A folder with no suites and every setting at its default, whatever files it holds. */
  public static Project bare(Path root, Map<String, String> environment) {
    return project(
        root, null, new ConfigFile(root, TomlSection.empty()), List.of(), environment, environment);
  }

  private List<Suite> implicitSuites(Path root, @Nullable Path file, ConfigFile settings) {
    var suites = new ArrayList<Suite>();
    frameworks
        .ownSuitesIn(root)
        .forEach((name, files) -> suites.add(settings.implicitSuite(name, files).of(name)));
    boolean isLest = file != null && file.endsWith("lest.toml");
    suites.add(
        settings.implicitSuite("specs", Globs.of(isLest ? CANDIDATES.subList(0, 1) : CANDIDATES)));
    return suites;
  }

  private static Project project(
      Path root,
      @Nullable Path file,
      ConfigFile config,
      List<Suite> suites,
      Map<String, String> environment,
      Map<String, String> callerEnvironment) {
    return new Project(
        root,
        file,
        List.copyOf(suites),
        config.settings(),
        config.coverage(),
        config.engines(),
        environment,
        callerEnvironment,
        config.warnings());
  }
}
