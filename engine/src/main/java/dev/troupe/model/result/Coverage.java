package dev.troupe.model.result;

import dev.troupe.project.files.Source;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How often each line, branch and function ran.
 *
 * @param unmeasured files that only suites on other backends reach
 * @param neverLoaded scripts of the Rojo project that are in no figure, since nothing loaded them
 * @param forOtherShards in one shard of a run, the files that would count had it been the only one
 */
public record Coverage(
    List<FileHits> files,
    List<String> unmeasured,
    List<String> neverLoaded,
    Extent extent,
    List<FileHits> forOtherShards) {

  /** How much of the selected suites was run. */
  public enum Extent {
    WHOLE,
    /** A part that the other shards make whole. */
    ONE_SHARD,
    SOME_TESTS
  }

  /**
   * One way through a choice.
   *
   * @param choice is the same for the ways of one {@code if}, or of one chain of operands
   * @param label such as {@code else}
   */
  public record Branch(int line, int choice, String label, long hits) {}

  /** A function, with a name that no other in its file has. */
  public record Calls(int line, String name, long hits) {}

  /** {@code hits} are by line, for the lines that can run. */
  public record FileHits(
      String path,
      Source source,
      SortedMap<Integer, Long> hits,
      List<Branch> branches,
      List<Calls> functions) {}

  /** What can be counted. */
  public enum Measure {
    LINES("Lines", file -> file.hits.values().stream()),
    BRANCHES("Branches", file -> file.branches.stream().map(Branch::hits)),
    FUNCTIONS("Functions", file -> file.functions.stream().map(Calls::hits));

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    private final Function<FileHits, Stream<Long>> hits;

    Measure(String title, Function<FileHits, Stream<Long>> hits) {
      this.title = title;
      this.hits = hits;
    }

    public String title() {
      return title;
    }

    public Share of(FileHits file) {
      int[] counts = new int[2];
      hits.apply(file).forEach(count -> counts[count > 0 ? 0 : 1]++);
      return new Share(counts[0], counts[0] + counts[1]);
    }

    public Share of(Coverage coverage) {
      return coverage.files.stream().map(this::of).reduce(new Share(0, 0), Share::plus);
    }
  }

  /** How many of some things ran. */
  public record Share(int covered, int total) {
    Share plus(Share other) {
      return new Share(covered + other.covered, total + other.total);
    }

    /** With nothing to run, nothing was missed. */
    public double percent() {
      return total == 0 ? 100 : 100.0 * covered / total;
    }

    /** Only all is 100.0%, and only none is 0.0%. */
    public String percentText() {
      boolean isSome = covered > 0 && covered < total;
      return total == 0
          ? "—"
          : Words.decimal(isSome ? Math.clamp(percent(), 0.1, 99.9) : percent(), 1) + "%";
    }

    public String fraction() {
      return covered + "/" + total;
    }
  }
}
