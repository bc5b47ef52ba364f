package dev.troupe.project.config;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.TextFile;
import dev.troupe.input.TomlSection;
import dev.troupe.model.block.Framework;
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
          "**/*.spec/init.{lua,luau}");

  private ProjectReader() {}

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
  public static Project read(
      Path directory, @Nullable Path config, Map<String, String> environment) {
    return read(directory, config, environment, false);
  }

  /** The project in {@code directory} with only its Lunit suites, of which it has at least one. */
  public static Project readAsLunit(Path directory, Map<String, String> environment) {
    return read(directory, null, environment, true);
  }

  private static Project read(
      Path directory, @Nullable Path config, Map<String, String> environment, boolean asLunit) {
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
    return project(root, top, file, merged, environment, asLunit);
  }

  /** The suite that {@code root} would have if it had no config. */
  public static Suite implicitSuite(Path root) {
    return bare(root, Map.of()).suites().getLast();
  }

  /** A folder with every setting at its default, whatever files it holds. */
  public static Project bare(Path root, Map<String, String> environment) {
    return project(root, TomlSection.empty(), null, environment, environment, false);
  }

  private static Project project(
      Path root,
      TomlSection top,
      @Nullable Path file,
      Map<String, String> environment,
      Map<String, String> callerEnvironment,
      boolean asLunit) {
    var config = new ConfigFile(root, top);
    var suites = new ArrayList<>(config.suites());
    boolean hasOwnSuites = !suites.isEmpty();
    suites.removeIf(suite -> asLunit && suite.framework() != Framework.LUNIT);
    if (suites.isEmpty() && (asLunit || usesLunit(root))) {
      Globs tests = Globs.of("**/*.{test,spec}.{ts,tsx}");
      suites.add(config.implicitSuite("lunit", tests).of(Framework.LUNIT));
    }
    if (!hasOwnSuites && !asLunit) {
      boolean isLest = file != null && file.endsWith("lest.toml");
      suites.add(
          config.implicitSuite("specs", Globs.of(isLest ? CANDIDATES.subList(0, 1) : CANDIDATES)));
    }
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

  private static boolean usesLunit(Path root) {
    Path manifest = root.resolve("package.json");
    Path settings = root.resolve(".vscode/settings.json");
    return Files.isRegularFile(manifest)
        && (TextFile.read(manifest).contains("\"@rbxts/lunit\"")
            || Files.exists(root.resolve("node_modules/@rbxts/lunit"))
            || (Files.isRegularFile(settings) && TextFile.read(settings).contains("\"lunit")));
  }
}
