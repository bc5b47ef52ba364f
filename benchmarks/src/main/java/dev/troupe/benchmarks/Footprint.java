package dev.troupe.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What long-lived processes hold, sampled from Linux's /proc, and whether it keeps growing. */
final class Footprint {
  /** Pools and heaps settle late, so a measure may grow by half and this much more. */
  private static final int SLACK = 16;

  private final Map<String, List<Long>> samples = new TreeMap<>();

  void sample(String name, ProcessHandle process) throws IOException {
    Path proc = Path.of("/proc", Long.toString(process.pid()));
    String status = Files.readString(proc.resolve("status"));
    add(name + " threads", field(status, "Threads"));
    add(name + " MB", field(status, "VmRSS") >> 10);
    add(name + " descriptors", requireNonNull(proc.resolve("fd").toFile().list()).length);
    add(name + " children", process.descendants().count());
  }

  /** Counts all but stored blobs, which are meant to pile up to the store's limit. */
  void sample(String name, File folder) {
    add(name + " files", count(folder));
  }

  /** The measures whose later half peaks well above their earlier half. */
  List<String> leaks() {
    return samples.entrySet().stream()
        .filter(entry -> late(entry.getValue()) > early(entry.getValue()) * 3 / 2 + SLACK)
        .map(Map.Entry::getKey)
        .toList();
  }

  @Override
  public String toString() {
    return samples.entrySet().stream()
        .map(e -> "%s %d then %d".formatted(e.getKey(), early(e.getValue()), late(e.getValue())))
        .collect(Collectors.joining(", "));
  }

  /** The processes that work in a folder or beneath it. */
  static List<ProcessHandle> processesIn(Path folder) {
    return ProcessHandle.allProcesses()
        .filter(
            process -> {
              try {
                return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"))
                    .startsWith(folder);
              } catch (IOException _) {
                return false;
              }
            })
        .toList();
  }

  private void add(String measure, long value) {
    samples.computeIfAbsent(measure, _ -> new ArrayList<>()).add(value);
  }

  private static long early(List<Long> series) {
    return Collections.max(series.subList(0, (series.size() + 1) / 2));
  }

  private static long late(List<Long> series) {
    return Collections.max(series.subList(series.size() / 2, series.size()));
  }

  private static long field(String status, String name) {
    return Long.parseLong(status.replaceFirst("(?s).*" + name + ":\\s*(\\d+).*", "$1"));
  }

  private static long count(File file) {
    File[] entries = file.listFiles();
    if (entries == null) {
      return file.getName().matches("\\p{XDigit}{62,}") ? 0 : 1;
    }
    return Stream.of(entries).mapToLong(Footprint::count).sum();
  }
}
