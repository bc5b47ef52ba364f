package dev.troupe.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The programs under test, a scratch folder, and the means to time a whole command. */
record Bench(Path troupe, @Nullable Path lest, Path scratch, int runs, long seed) {
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+)");

  /** One finished command. */
  record Timed(double seconds, int exit, String output) {}

  /** A new, empty folder. */
  Path folder(String name) throws IOException {
    delete(scratch.resolve(name));
    return Files.createDirectories(scratch.resolve(name));
  }

  /** A copy of a project, which a benchmark may change. */
  Path copyOf(Path project) throws IOException {
    Path copy = folder("copy");
    try (var paths = Files.walk(project)) {
      for (Path path : paths.skip(1).toList()) {
        Files.copy(path, copy.resolve(project.relativize(path)), LinkOption.NOFOLLOW_LINKS);
      }
    }
    return copy;
  }

  /** Troupe with the daemon that all benchmarks share. */
  ProcessBuilder warm(Path project, List<String> arguments) {
    return command(project, troupe, arguments, scratch.resolve("warm-cache"));
  }

  /** Troupe in one process with empty caches, as in CI. */
  ProcessBuilder cold(Path project, List<String> arguments) throws IOException {
    return command(
        project,
        troupe,
        Stream.concat(arguments.stream(), Stream.of("--no-daemon")).toList(),
        folder("cold-cache"));
  }

  ProcessBuilder other(Path project, Path program, List<String> arguments) {
    return command(project, program, arguments, scratch);
  }

  Timed time(ProcessBuilder command) throws IOException, InterruptedException {
    Path log = scratch.resolve("output");
    command.redirectOutput(log.toFile());
    long began = System.nanoTime();
    int exit = command.start().waitFor();
    return new Timed((System.nanoTime() - began) / 1e9, exit, Files.readString(log));
  }

  /** The most memory that the command's own process held, in MB, or 0 where there is no /proc. */
  long peakMb(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    long peak = 0;
    do {
      peak = Math.max(peak, peakMbOf(process.toHandle()));
    } while (!process.waitFor(1, TimeUnit.MILLISECONDS));
    return peak;
  }

  /** The most memory that a process has held, in MB; 0 once it has ended, or with no /proc. */
  static long peakMbOf(ProcessHandle process) {
    try {
      Matcher found = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return found.find() ? Long.parseLong(found.group(1)) >> 10 : 0;
    } catch (IOException _) {
      return 0;
    }
  }

  void stopDaemon() throws IOException, InterruptedException {
    time(warm(scratch, List.of("daemon", "stop")));
  }

  static double median(List<Double> samples) {
    return samples.stream().sorted().toList().get(samples.size() / 2);
  }

  static void write(Path project, String path, CharSequence text) {
    try {
      Files.createDirectories(project.resolve(path).getParent());
      Files.writeString(project.resolve(path), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (var paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(path);
        }
      }
    }
  }

  private static ProcessBuilder command(
      Path project, Path program, List<String> arguments, Path cache) {
    var builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(program.toString()), arguments.stream()).toList());
    builder.environment().remove("CI");
    builder.environment().put("TROUPE_CACHE_DIR", cache.toString());
    return builder.directory(project.toFile()).redirectErrorStream(true);
  }
}
