package dev.troupe.testing;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.troupe.client.Call;
import dev.troupe.frontend.runner.Runner;
import dev.troupe.input.TextFile;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A project in a temporary folder, and ways to run Troupe in it. {@code CI} is unset. */
public final class Sandbox {
  /** Starts a spec, on the same line, so that line numbers stay as written. */
  public static final String LEST =
      "local lest = require('@lest') local describe, it, expect = lest.describe, lest.it, lest.expect ";

  public static final Path REPOSITORY =
      Path.of(requireNonNull(System.getProperty("troupe.repository")));

  private static final Path SHARED_CACHE = REPOSITORY.resolve("target/test-cache");
  private static final Runner RUNNER = new Runner(SHARED_CACHE);

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(RUNNER::close));
  }

  private final Path folder;
  private final Path root;
  private final Map<String, String> environment = new HashMap<>(System.getenv());

  /** The project is a subfolder of {@code temporary}, with a space and an accent in its name. */
  public Sandbox(Path temporary) {
    folder = temporary;
    root = temporary.resolve("my projé");
    environment
        .keySet()
        .removeIf(name -> name.matches("CI|NO_COLOR|GITHUB_.*|TROUPE_.*|.*_API_KEY"));
    environment.put("TROUPE_CACHE_DIR", temporary.resolve("cache").toString());
    // No test may find the user's own Studio plugin, or fall back on Roblox's address.
    environment.put("TROUPE_STUDIO_PLUGINS", temporary.resolve("plugins").toString());
    environment.put("TROUPE_CLOUD_URL", "none");
    write(".keep", "");
  }

  /** The text of a TestEZ spec with one test. */
  public static String testEzSpec(String name, String body) {
    return "return function() it('%s', function() %s end) end".formatted(name, body);
  }

  public Path root() {
    return root;
  }

  /** The runner that {@link #run} uses. */
  public Runner runner() {
    return RUNNER;
  }

  public Map<String, String> environment() {
    return Map.copyOf(environment);
  }

  /** A folder outside the project, which is deleted with it. */
  public Path outside() {
    return folder;
  }

  @CanIgnoreReturnValue
  public Sandbox write(String path, String text) {
    TextFile.replace(root.resolve(path), text);
    return this;
  }

  public String read(String path) {
    return TextFile.read(root.resolve(path));
  }

  @CanIgnoreReturnValue
  public Sandbox setEnv(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Runs a command in this JVM, on a runner that all tests share. */
  public Outcome run(String... arguments) {
    return begin(arguments).finish();
  }

  /** Runs with the JSON reporter. */
  public Outcome json(String... arguments) {
    return run(
        Stream.concat(Stream.of(arguments), Stream.of("--reporter", "json"))
            .toArray(String[]::new));
  }

  /** Starts a command in this JVM, and returns while it runs. */
  public Running begin(String... arguments) {
    return Running.inThisJvm(
        RUNNER, new Call(List.of(arguments), root, Map.copyOf(environment), "", 100));
  }

  /** Starts the distribution that {@code scripts/build} made, with a cache folder of its own. */
  public Running launch(String... arguments) {
    var command =
        new ArrayList<>(List.of(REPOSITORY.resolve("target/troupe/bin/troupe").toString()));
    command.addAll(List.of(arguments));
    return start(command);
  }

  /** The document that headless Chromium ends up with. The last argument is the address. */
  public String browse(String... arguments) {
    var command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("browser"),
                "--dump-dom"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.addAll(List.of(arguments));
    return start(command).finish().exits(0).out();
  }

  /** Starts any program in the project, with its environment. */
  public Running start(List<String> command) {
    return Running.asProcess(
        Programs.builder(
            new Workspace(root, environment, false), command, "scripts/test installs it"));
  }
}
