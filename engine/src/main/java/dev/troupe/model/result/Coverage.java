package dev.troupe.model.result;

import dev.troupe.project.files.Source;
import java.util.List;
import java.util.SortedMap;

/**
 * Statement coverage by line.
 *
 * @param unmeasured files that only suites on other backends reach
 */
public record Coverage(List<FileLines> files, List<String> unmeasured) {
  /** Hit counts by instrumented line. */
  public record FileLines(String path, Source source, SortedMap<Integer, Long> hits) {
    public int covered() {
      return (int) hits.values().stream().filter(count -> count > 0).count();
    }

    public double percent() {
      return Coverage.percent(covered(), hits.size());
    }
  }

  public int covered() {
    return files.stream().mapToInt(FileLines::covered).sum();
  }

  public int lines() {
    return files.stream().mapToInt(file -> file.hits.size()).sum();
  }

  public double percent() {
    return percent(covered(), lines());
  }

  private static double percent(int covered, int lines) {
    return lines == 0 ? 100 : 100.0 * covered / lines;
  }
}
