package dev.troupe.frontend.mutate;

import static java.util.Objects.requireNonNull;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Event;
import dev.troupe.model.plan.CompiledCode;
import dev.troupe.model.plan.CompiledLines;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.Mutant;
import dev.troupe.model.result.RunListener;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Source;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.syntax.ProbedSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Hears the unmutated run, and then says which of its blocks ran the code of a mutant. */
final class LineHits implements RunListener {
  private final Map<Integer, BlockResult> results = new HashMap<>();
  private final Map<String, Map<Integer, int[]>> pairsByFile = new HashMap<>();
  private final Map<String, Map<Integer, List<Hit>>> byLine = new HashMap<>();
  private final Map<String, Map<Integer, BitSet>> probesByFile = new HashMap<>();
  private CompiledLines compiled = CompiledLines.of(List.of());

  private record Hit(BlockResult block, long count) {}

  @Override
  public void planned(Workspace workspace, Plan plan) {
    compiled = CompiledLines.of(plan.all(CompiledCode.class));
  }

  @Override
  public void covered(Block block, Event.Covered lines) {
    pairsByFile
        .computeIfAbsent(lines.path(), _ -> new HashMap<>())
        .merge(
            block.id(),
            lines.lineHits(),
            (first, more) -> IntStream.concat(Arrays.stream(first), Arrays.stream(more)).toArray());
    BitSet reached =
        probesByFile
            .computeIfAbsent(lines.path(), _ -> new HashMap<>())
            .computeIfAbsent(block.id(), _ -> new BitSet());
    for (int i = 0; i < lines.probeHits().length; i += 2) {
      reached.set(lines.probeHits()[i]);
    }
  }

  @Override
  public void blockFinished(BlockResult result) {
    results.put(result.block().id(), result);
  }

  CompiledLines compiled() {
    return compiled;
  }

  Set<String> loadedFiles() {
    return pairsByFile.keySet();
  }

  /**
   * The blocks that ran a mutant's code, each once, the likeliest to notice a change to it first: a
   * spec that is named after the file, and then those that ran the line most for their time.
   */
  List<BlockResult> covering(Mutant mutant, Source source) {
    String path = mutant.path();
    String name = stemOf(path);
    return byLine
        .computeIfAbsent(path, this::index)
        .getOrDefault(mutant.statementLine(), List.of())
        .stream()
        .filter(hit -> reaches(hit.block.block(), mutant, source))
        .sorted(
            Comparator.comparing(
                    (Hit hit) ->
                        !stemOf(hit.block.block().targets().getLast().path())
                            .equalsIgnoreCase(name))
                .thenComparingDouble(hit -> hit.block.micros() / (double) hit.count))
        .map(Hit::block)
        .toList();
  }

  /** A line may run without the function or the branch that is written on it. */
  private boolean reaches(Block block, Mutant mutant, Source source) {
    ProbedSource probed =
        block.recipe().backend().isEmbedded()
            ? ProbedSource.forVm(source)
            : ProbedSource.forRuntime(source);
    BitSet reached =
        requireNonNull(requireNonNull(probesByFile.get(mutant.path())).get(block.id()));
    return probed.probeAround(mutant.start(), mutant.end()).stream().allMatch(reached::get);
  }

  private Map<Integer, List<Hit>> index(String path) {
    var lines = new HashMap<Integer, List<Hit>>();
    pairsByFile
        .getOrDefault(path, Map.of())
        .forEach(
            (id, pairs) -> {
              BlockResult block = requireNonNull(results.get(id));
              // A block reports a line once for each time that it loads the file, as worlds do.
              var counts = new HashMap<Integer, Long>();
              for (int i = 0; i < pairs.length && !block.tests().isEmpty(); i += 2) {
                if (pairs[i + 1] > 0) {
                  counts.merge(pairs[i], (long) pairs[i + 1], Long::sum);
                }
              }
              counts.forEach(
                  (line, count) ->
                      lines
                          .computeIfAbsent(line, _ -> new ArrayList<>())
                          .add(new Hit(block, count)));
            });
    return lines;
  }

  /** {@code Cart} for {@code Cart.luau}, {@code Cart.spec.luau} and {@code Cart/init.luau}. */
  private static String stemOf(String path) {
    String name = Paths.name(Paths.isNamedInit(path) ? Paths.parent(path) : path);
    return name.indexOf('.') < 0 ? name : name.substring(0, name.indexOf('.'));
  }
}
