package dev.troupe.project.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Workspace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/**
 * Starts programs in a run's folder and environment. The daemon's own mean nothing to a run, so
 * even the search of {@code PATH} is made here.
 */
public final class Programs {
  public static final boolean WINDOWS = File.separatorChar == '\\';

  private Programs() {}

  public record Result(int status, String output, String errors) {}

  /** The program that {@code name} means: a path from {@code folder}, or a name on {@code PATH}. */
  public static Optional<Path> find(String name, Path folder, Map<String, String> environment) {
    boolean isPath = name.contains("/") || name.contains(File.separator);
    String[] folders =
        isPath ? new String[] {""} : variable(environment, "PATH").split(File.pathSeparator);
    String[] endings =
        WINDOWS ? (variable(environment, "PATHEXT") + ";").split(";", -1) : new String[] {""};
    for (String entry : folders) {
      for (String ending : endings) {
        try {
          // Windows lets an entry of PATH stand in quotes.
          Path candidate =
              folder.resolve(WINDOWS ? entry.replace("\"", "") : entry).resolve(name + ending);
          if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
            return Optional.of(candidate.normalize());
          }
        } catch (InvalidPathException _) {
          // A PATH may hold anything.
        }
      }
    }
    return Optional.empty();
  }

  /**
   * A builder for {@code command}. If its program is missing, the error ends with {@code advice}.
   */
  public static ProcessBuilder builder(Workspace workspace, List<String> command, String advice) {
    var resolved = new ArrayList<>(command);
    Path program =
        find(command.getFirst(), workspace.root(), workspace.environment())
            .orElseThrow(
                () ->
                    new ToolError(
                        "cannot find the program \"" + command.getFirst() + "\"; " + advice));
    resolved.set(0, program.toString());
    var builder = new ProcessBuilder(resolved).directory(workspace.root().toFile());
    builder.environment().clear();
    builder.environment().putAll(workspace.environment());
    return builder;
  }

  /** A builder for a command line that a user wrote, which the system's shell runs. */
  public static ProcessBuilder shell(Workspace workspace, String line) {
    return builder(
        workspace,
        WINDOWS
            ? List.of("cmd", "/d", "/s", "/c", '"' + line + '"')
            : List.of("/bin/sh", "-c", line),
        "it is needed to run " + line);
  }

  /** A path as one word of a {@link #shell} line. */
  public static String quoted(String path) {
    return WINDOWS ? '"' + path + '"' : "'" + path.replace("'", "'\\''") + "'";
  }

  /** Runs a program to its end, with no input. Interrupting the thread kills it. */
  public static Result run(Workspace workspace, List<String> command, String advice) {
    return run(builder(workspace, command, advice));
  }

  public static Result run(ProcessBuilder builder) {
    Process process = start(builder);
    try {
      process.getOutputStream().close();
      var output = readAll(process.getInputStream());
      var errors = readAll(process.getErrorStream());
      return new Result(process.waitFor(), output.get(), errors.get());
    } catch (IOException | ExecutionException | InterruptedException e) {
      kill(process);
      throw new ToolError(builder.command().getFirst() + " was stopped: " + e, e);
    }
  }

  public static Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      throw ToolError.cannot("start " + builder.command().getFirst(), e);
    }
  }

  /** Kills a process and all that it started. */
  public static void kill(Process process) {
    if (process.isAlive()) {
      Reaper.kill(process.pid());
    }
  }

  private static Future<String> readAll(InputStream stream) {
    var text = new FutureTask<>(() -> new String(stream.readAllBytes(), UTF_8));
    Thread.ofPlatform().daemon().start(text);
    return text;
  }

  private static String variable(Map<String, String> environment, String name) {
    return environment.entrySet().stream()
        .filter(
            entry -> WINDOWS ? entry.getKey().equalsIgnoreCase(name) : entry.getKey().equals(name))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }
}
