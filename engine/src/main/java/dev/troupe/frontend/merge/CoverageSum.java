package dev.troupe.frontend.merge;

import dev.troupe.input.ToolError;
import dev.troupe.model.result.Coverage;
import dev.troupe.model.result.Coverage.Branch;
import dev.troupe.model.result.Coverage.Calls;
import dev.troupe.model.result.Coverage.FileHits;
import dev.troupe.project.files.Paths;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** Adds up the coverage of a run's shards. */
final class CoverageSum {
  private CoverageSum() {}

  static Coverage of(List<Coverage> shards) {
    var files = new TreeMap<String, FileHits>(Paths.ORDER);
    var unmeasured = new TreeSet<>(Paths.ORDER);
    var neverLoaded = new TreeSet<>(Paths.ORDER);
    for (Coverage shard : shards) {
      shard.files().forEach(file -> files.merge(file.path(), file, CoverageSum::plus));
      unmeasured.addAll(shard.unmeasured());
      neverLoaded.addAll(shard.neverLoaded());
    }
    unmeasured.removeAll(files.keySet());
    shards.stream()
        .flatMap(shard -> shard.forOtherShards().stream())
        .filter(file -> !unmeasured.contains(file.path()))
        .forEach(file -> files.merge(file.path(), file, CoverageSum::plus));
    neverLoaded.removeIf(path -> files.containsKey(path) || unmeasured.contains(path));
    return new Coverage(
        List.copyOf(files.values()),
        List.copyOf(unmeasured),
        List.copyOf(neverLoaded),
        shards.stream().anyMatch(shard -> shard.extent() == Coverage.Extent.SOME_TESTS)
            ? Coverage.Extent.SOME_TESTS
            : Coverage.Extent.WHOLE,
        List.of());
  }

  private static FileHits plus(FileHits left, FileHits right) {
    // Shards on Windows and on Linux may have checked the same file out with different line ends.
    if (!left.source().text().lines().toList().equals(right.source().text().lines().toList())
        || left.branches().size() != right.branches().size()
        || left.functions().size() != right.functions().size()) {
      throw new ToolError(
          "the shards measured different versions of "
              + left.path()
              + "; run each on the same revision");
    }
    var hits = new TreeMap<>(left.hits());
    right.hits().forEach((line, count) -> hits.merge(line, count, Long::sum));
    return new FileHits(
        left.path(),
        left.source(),
        hits,
        zip(
            left.branches(),
            right.branches(),
            (one, other) ->
                new Branch(one.line(), one.choice(), one.label(), one.hits() + other.hits())),
        zip(
            left.functions(),
            right.functions(),
            (one, other) -> new Calls(one.line(), one.name(), one.hits() + other.hits())));
  }

  private static <T> List<T> zip(List<T> left, List<T> right, BinaryOperator<T> join) {
    return IntStream.range(0, left.size())
        .mapToObj(index -> join.apply(left.get(index), right.get(index)))
        .toList();
  }
}
