package dev.troupe.project;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.block.Backend;
import dev.troupe.block.Framework;
import dev.troupe.block.Host;
import dev.troupe.block.Recipe;
import dev.troupe.cluster.FarmUrl;
import dev.troupe.files.Globs;
import dev.troupe.files.Paths;
import dev.troupe.input.TextFile;
import dev.troupe.input.TomlSection;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code troupe.toml} or {@code lest.toml}, which have one schema, and {@code .env}. */
public final class ProjectReader {
  /** In order of preference. */
  public static final List<String> FILE_NAMES = List.of("troupe.toml", "lest.toml");

  public static final int MAX_WORKERS = 1024;
  public static final int MAX_RETRIES = 100;

  /** With no suites, the files that may be specs. The first is all that lest itself takes. */
  private static final List<String> CANDIDATES =
      List.of(
          "**/*.spec.luau",
          "**/*.{spec.lua,test.lua,test.luau}",
          "**/{__tests__/**/*,*.spec/init}.{lua,luau}");

  private static final long MAX_TIMEOUT_MS = Duration.ofDays(365).toMillis();

  private final Path root;
  private final TomlSection top;
  private final List<String> warnings = new ArrayList<>();

  private ProjectReader(Path root, TomlSection top) {
    this.root = root;
    this.top = top;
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
    Path file =
        config != null
            ? directory.resolve(config).normalize()
            : FILE_NAMES.stream()
                .map(directory::resolve)
                .filter(Files::exists)
                .findFirst()
                .orElse(null);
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
    return new ProjectReader(root, top).project(file, merged, environment, asLunit);
  }

  /** The suite that {@code root} would have if it had no config. */
  public static Suite implicitSuite(Path root) {
    return bare(root, Map.of()).suites().getLast();
  }

  /** A folder with every setting at its default, whatever files it holds. */
  public static Project bare(Path root, Map<String, String> environment) {
    return new ProjectReader(root, TomlSection.empty())
        .project(null, environment, environment, false);
  }

  private Project project(
      @Nullable Path file,
      Map<String, String> environment,
      Map<String, String> callerEnvironment,
      boolean asLunit) {
    var settings = settings(top.section("settings"));
    var oldRojo = renamed(top.section("settings"), "rojo", "[place] rojo");
    Place place = place(top).over(new Place(null, null, null, path(oldRojo, "rojo")));
    Backend backend = requireNonNullElse(settings.backend(), Backend.NATIVE);

    var suites = new ArrayList<Suite>();
    var tables = top.section("suites");
    for (String name : tables.keys()) {
      suites.add(suite(name, null, tables.section(name), backend, place));
    }
    suites.removeIf(suite -> asLunit && suite.framework() != Framework.LUNIT);
    if (suites.isEmpty() && (asLunit || usesLunit())) {
      Globs tests = Globs.of("**/*.{test,spec}.{ts,tsx}");
      suites.add(suite("lunit", tests, TomlSection.empty(), backend, place).of(Framework.LUNIT));
    }
    if (tables.keys().isEmpty() && !asLunit) {
      boolean isLest = file != null && file.endsWith("lest.toml");
      Globs candidates = Globs.of(isLest ? CANDIDATES.subList(0, 1) : CANDIDATES);
      suites.add(suite("specs", candidates, TomlSection.empty(), backend, place));
    }
    var coverage = coverage(top.section("coverage"));
    var engines =
        new Project.Engines(
            top.section("studio").text("executable").orElse(null),
            top.section("gargantuan").text("binary").orElse(null));
    warnings.addAll(top.unknownKeys());
    return new Project(
        root,
        file,
        List.copyOf(suites),
        settings,
        coverage,
        engines,
        environment,
        callerEnvironment,
        List.copyOf(warnings));
  }

  private boolean usesLunit() {
    Path manifest = root.resolve("package.json");
    Path settings = root.resolve(".vscode/settings.json");
    return Files.isRegularFile(manifest)
        && (TextFile.read(manifest).contains("\"@rbxts/lunit\"")
            || Files.exists(root.resolve("node_modules/@rbxts/lunit"))
            || (Files.isRegularFile(settings) && TextFile.read(settings).contains("\"lunit")));
  }

  private Project.Settings settings(TomlSection table) {
    var oldBackend = renamed(top, "backend", "[settings] backend").choice("backend", Backend.class);
    var aliases = new HashMap<String, String>();
    var aliasTable = top.section("aliases");
    for (String name : aliasTable.keys()) {
      aliases.put(
          name.startsWith("@") ? name.substring(1) : name, requireNonNull(path(aliasTable, name)));
    }
    var farm = top.section("farm");
    return new Project.Settings(
        table.choice("backend", Backend.class).or(() -> oldBackend).orElse(null),
        timeout(table).orElse(5000L),
        (int) Math.min(table.whole("workers", 0, Long.MAX_VALUE).orElse(0L), MAX_WORKERS),
        table.whole("memory_mb", 4, 1 << 20).orElse(2048L),
        new Recipe.Requires(aliases, core(table)),
        farm.text("url")
            .map(url -> farm.checked("url", () -> FarmUrl.parse(url).toString()))
            .orElse(null));
  }

  private @Nullable String core(TomlSection table) {
    String core = path(table, "core");
    if (core == null) {
      return null;
    }
    return Stream.of(Paths.join(core, "init.luau"), Paths.join(core, "init.lua"), core)
        .filter(candidate -> Files.isRegularFile(root.resolve(candidate)))
        .findFirst()
        .orElseThrow(
            () ->
                table.error(
                    "core",
                    "names " + core + ", which is neither a file nor a folder with an init.luau"));
  }

  private Suite suite(
      String name, @Nullable Globs implicit, TomlSection table, Backend backend, Place place) {
    Globs include = globs(table, "include").orElse(requireNonNullElse(implicit, Globs.NONE));
    if (include.patterns().isEmpty()) {
      throw table.error(
          "include",
          "must list at least one glob, such as [\"**/*.spec.luau\"]"
              + table.misspelling("include"));
    }
    return new Suite(
        name,
        implicit != null,
        include,
        globs(table, "exclude").orElse(Globs.NONE),
        table.choice("backend", Backend.class).orElse(backend),
        table.flag("default").orElse(true),
        table.choice("framework", Framework.class).orElse(null),
        table.choice("host", Host.class).orElse(null),
        files(table, "setup", table.texts("setup").orElse(List.of())),
        table.textLists("groups").stream().map(group -> files(table, "groups", group)).toList(),
        table.flag("parallel").orElse(null),
        globs(table, "inputs").map(this::withFoldersWhole).orElse(null),
        table.flag("live").orElse(false),
        timeout(table).orElse(null),
        table.whole("retries", 0, MAX_RETRIES).orElse(0L).intValue(),
        place(table).over(place));
  }

  private Place place(TomlSection owner) {
    var current = owner.section("place");
    var old = renamed(owner, "cloud", "[place]").section("cloud");
    return place(current, "file", path(current, "rojo")).over(place(old, "place_file", null));
  }

  private Place place(TomlSection table, String fileKey, @Nullable String rojo) {
    return new Place(
        table.identifier("universe_id").orElse(null),
        table.identifier("place_id").orElse(null),
        path(table, fileKey),
        rojo);
  }

  private Project.Coverage coverage(TomlSection table) {
    var include = globs(table, "include");
    if (include.isPresent() && include.get().patterns().isEmpty()) {
      throw table.error("include", "is empty; list a glob such as \"src/**\", or remove the key");
    }
    for (String key : List.of("include", "exclude")) {
      for (String glob : table.texts(key).orElse(List.of())) {
        if (Arrays.asList(glob.split("/")).contains("*")) {
          warnings.add(
              table.place(key)
                  + " has \""
                  + glob
                  + "\", where * stops at a folder; ** goes below it");
        }
      }
    }
    return new Project.Coverage(
        include.orElse(null),
        globs(table, "exclude")
            .orElseGet(() -> Globs.of("**/*.spec.luau", "**/*.spec.lua", "Packages/**")),
        table.number("min").orElse(null));
  }

  /** To name a folder is to name all that is in it. */
  private Globs withFoldersWhole(Globs globs) {
    return Globs.of(
        globs.patterns().stream()
            .map(
                glob ->
                    new File(root.toFile(), glob).isDirectory()
                        ? Paths.join("", glob + "/**")
                        : glob)
            .toList());
  }

  private static Optional<Long> timeout(TomlSection table) {
    return table
        .whole("timeout_ms", 1, Long.MAX_VALUE)
        .map(limit -> Math.min(limit, MAX_TIMEOUT_MS));
  }

  private static Optional<Globs> globs(TomlSection table, String key) {
    return table.texts(key).map(patterns -> table.checked(key, () -> Globs.of(patterns)));
  }

  private @Nullable String path(TomlSection table, String key) {
    return table
        .text(key)
        .map(text -> table.checked(key, () -> Paths.written(root, "", text)))
        .orElse(null);
  }

  private List<String> files(TomlSection table, String key, List<String> written) {
    var paths = new ArrayList<String>();
    for (String text : written) {
      paths.add(table.checked(key, () -> Paths.written(root, "", text)));
      if (!Files.isRegularFile(root.resolve(paths.getLast()))) {
        throw table.error(
            key,
            "names \"" + text + "\", which is not a file; write its path from the project root");
      }
    }
    return List.copyOf(paths);
  }

  /** Warns if {@code table} has a key that lest has renamed, and returns the table. */
  private TomlSection renamed(TomlSection table, String key, String replacement) {
    if (table.has(key)) {
      warnings.add(table.place(key) + " is an old spelling; use " + replacement);
    }
    return table;
  }
}
