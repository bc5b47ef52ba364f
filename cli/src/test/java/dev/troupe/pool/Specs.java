package dev.troupe.pool;

import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the tests of the pool share. */
final class Specs {
  /** Starts a Lune spec, on the same line. {@code note} adds a process id to a file. */
  static final String LUNE =
      Sandbox.LEST
          + "local fs, process = require('@lune/fs'), require('@lune/process') "
          + "local stdio, task = require('@lune/stdio'), require('@lune/task') "
          + "local function shell(line) return process.exec('sh', { '-c', line }).stdout end "
          + "local function note(file, pid) shell(`echo {pid or '$PPID'} >> {file}`) end ";

  private Specs() {}

  /** With one worker, every block that leaves its process clean hands it to the next. */
  static Sandbox oneAtATime(Path folder, String suiteKeys) {
    return new Sandbox(folder)
        .write(
            "troupe.toml",
            """
            settings.workers = 1
            [suites.unit]
            include = ["*.spec.luau"]
            backend = "lune"
            """
                + suiteKeys);
  }

  /** Waits for the file to hold {@code count} process ids. */
  static List<Long> pids(Sandbox project, String file, int count) {
    Running.await(
        () -> count + " ids in " + file,
        () ->
            Files.exists(project.root().resolve(file))
                && project.read(file).chars().filter(unit -> unit == '\n').count() >= count);
    return project.read(file).lines().map(Long::valueOf).toList();
  }

  /** A process that has died has no command, even before anything has collected its status. */
  static boolean isRunning(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }

  static void awaitEnd(List<Long> pids) {
    Running.await(() -> "the end of " + pids, () -> pids.stream().noneMatch(Specs::isRunning));
  }

  /** Puts a shell script of that name first on the project's {@code PATH}. */
  static void install(Sandbox project, String program, String script) {
    Path file =
        project.write("bin/" + program, "#!/bin/sh\n" + script).root().resolve("bin/" + program);
    if (!file.toFile().setExecutable(true)) {
      throw new AssertionError("cannot make " + file + " a program");
    }
    project.setEnv("PATH", file.getParent() + ":" + System.getenv("PATH"));
  }
}
