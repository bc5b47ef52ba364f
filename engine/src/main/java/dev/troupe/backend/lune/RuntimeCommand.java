package dev.troupe.backend.lune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.troupe.backend.harness.Harness;
import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Digest;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How a run starts a runtime. Processes whose launches have the same key are interchangeable. */
final class RuntimeCommand {
  /** A toolchain manager's shim picks the runtime's version from one of these. */
  private static final List<String> MANIFESTS =
      List.of("rokit.toml", "aftman.toml", "foreman.toml", "mise.toml", "pesde.toml");

  private final Backend backend;
  private final ProcessBuilder builder;
  private final Path scriptFile;
  private final String advice;
  private final Digest key;
  private volatile @Nullable ToolError failure;

  private RuntimeCommand(
      Workspace workspace, Backend backend, String suite, Map<String, ?> options, Path cache) {
    this.backend = backend;
    scriptFile = script(cache);
    String script = scriptFile.toString();
    String command = Objects.toString(options.get(Recipe.RUNTIME_COMMAND), "").strip();
    boolean isUsual = command.isEmpty() || command.equals(backend.toString());
    advice =
        Objects.toString(
            options.get(Recipe.RUNTIME_ADVICE),
            "install it (rokit add %s), or give suite \"%s\" another backend"
                .formatted(backend == Backend.LUNE ? "lune-org/lune" : "luau-lang/lute", suite));
    builder =
        isUsual || Programs.find(command, workspace.root(), workspace.environment()).isPresent()
            ? Programs.builder(
                workspace, List.of(isUsual ? backend.toString() : command, "run", script), advice)
            : Programs.shell(workspace, command + " run " + Programs.quoted(script));
    if (options.get(Recipe.RUNTIME_ENVIRONMENT) instanceof Map<?, ?> extra) {
      extra.forEach((name, value) -> builder.environment().put(name.toString(), value.toString()));
    }
    if (backend == Backend.LUTE) {
      builder.environment().put("LUTE_UNBUFFERED", "1");
    }
    builder.redirectErrorStream(true);
    key = Digest.of(describe(workspace.root()));
  }

  /** Throws a {@link ToolError} if the runtime is missing. */
  static RuntimeCommand of(
      Workspace workspace, Backend backend, String suite, Map<String, Object> options, Path cache) {
    var settings =
        List.of(
            RuntimeCommand.class,
            backend,
            options.getOrDefault(Recipe.RUNTIME_COMMAND, ""),
            options.getOrDefault(Recipe.RUNTIME_ENVIRONMENT, ""));
    return workspace.derived(
        settings,
        RuntimeCommand.class,
        () -> new RuntimeCommand(workspace, backend, suite, options, cache));
  }

  Backend backend() {
    return backend;
  }

  Digest key() {
    return key;
  }

  ProcessBuilder builder() {
    return builder;
  }

  Path scriptFolder() {
    return requireNonNull(scriptFile.getParent());
  }

  /** Whether the user has left Lune's native code on. */
  boolean allowsNativeCode() {
    return backend == Backend.LUNE
        && !List.of("0", "false", "off")
            .contains(builder.environment().getOrDefault("LUNE_LUAU_JIT", ""));
  }

  /** Explains why the runtime did not start. The run's other blocks then need not try. */
  ToolError failed(String how, String output) {
    var error =
        new ToolError(
            "%s did not start: it %s; %s%s"
                .formatted(backend, how, advice, output.isBlank() ? "" : "\n" + output.strip()));
    failure = error;
    return error;
  }

  void checkHasNotFailed() {
    ToolError known = failure;
    if (known != null) {
      throw known;
    }
  }

  private Path script(Path cache) {
    byte[] source = Harness.sourceOf("@troupe/backends/" + backend);
    Path file = cache.resolve("pool", Digest.of(source).hex(), Harness.FOLDER, backend + ".luau");
    synchronized (RuntimeCommand.class) {
      if (!Files.exists(file)) {
        TextFile.replace(file, new String(source, UTF_8));
      }
    }
    return file.toAbsolutePath();
  }

  /** All that a running process took from the world when it started. */
  private String describe(Path root) {
    var text = new StringBuilder().append(builder.command()).append(root);
    new TreeMap<>(builder.environment())
        .forEach((name, value) -> text.append('\0').append(name).append('=').append(value));
    text.append(new File(builder.command().getFirst()).lastModified());
    for (Path folder = root; folder != null; folder = folder.getParent()) {
      for (String manifest : MANIFESTS) {
        text.append(' ').append(folder.resolve(manifest).toFile().lastModified());
      }
    }
    try {
      // A process stays in a folder that has been deleted, even once another has its name.
      return text.append(Files.readAttributes(root, BasicFileAttributes.class).fileKey())
          .toString();
    } catch (IOException e) {
      throw ToolError.cannot("read " + root, e);
    }
  }
}
