package dev.troupe.pipeline.coverage;

import dev.troupe.model.block.Event;
import dev.troupe.model.plan.SourceMap;
import dev.troupe.model.result.Coverage;
import dev.troupe.project.files.Source;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.syntax.ProbedSource;
import dev.troupe.source.syntax.Probes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The hits of one file, summed over a run's blocks. */
final class FileTally {
  private static final Pattern WRITTEN_IF = Pattern.compile("\\bif\\s*\\(");

  private long[] lineSums = new long[0];
  private long[] probeSums = new long[0];

  void add(Event.Covered covered) {
    lineSums = plus(lineSums, covered.lineHits());
    probeSums = plus(probeSums, covered.probeHits());
  }

  private static long[] plus(long[] sums, int[] pairs) {
    long[] more = sums;
    for (int i = 0; i < pairs.length; i += 2) {
      if (pairs[i] >= more.length) {
        more = Arrays.copyOf(more, Math.max(pairs[i] + 1, 2 * more.length));
      }
      more[pairs[i]] += pairs[i + 1];
    }
    return more;
  }

  /** Null if comments leave out all of the file. A compiled module is shown as its origin. */
  Coverage.@Nullable FileHits total(String path, Workspace workspace, @Nullable SourceMap origin) {
    Source source = workspace.read(path);
    var probed = ProbedSource.forVm(source);
    var hits = new TreeMap<Integer, Long>();
    int[] lines = Instrumentation.linesOf(source);
    for (int line : lines) {
      if (!probed.ignores(line)) {
        hits.put(line, at(lineSums, line));
      }
    }
    for (Probes.Statement filler : probed.fillers()) {
      // The VM may count fewer than a probe: it stops at 2^23, and inlines under --!native.
      long calls = at(probeSums, filler.probe());
      hits.computeIfPresent(filler.line(), (_, sum) -> calls == 0 ? sum : Math.max(sum - calls, 1));
    }
    if (hits.isEmpty() && lines.length > 0) {
      return null;
    } else if (origin == null) {
      return new Coverage.FileHits(
          path,
          source,
          hits,
          branches(probed, _ -> true, line -> line),
          functions(probed, Probes.Function::line));
    }
    // A compiler makes choices and functions of its own, which the author cannot be asked to test.
    Source written = workspace.read(origin.source());
    List<String> text = written.text().lines().toList();
    IntUnaryOperator lineOf = line -> origin.statements().getOrDefault(line, 0);
    Predicate<Probes.Branch> isWritten =
        branch -> {
          int line = lineOf.applyAsInt(branch.line());
          return Set.of("then", "else").contains(branch.label())
              && line > 0
              && line <= text.size()
              && WRITTEN_IF.matcher(text.get(line - 1)).find();
        };
    return new Coverage.FileHits(
        origin.source(),
        written,
        origin.translate(hits),
        branches(probed, isWritten, lineOf),
        functions(probed, function -> origin.firstBetween(function.line(), function.endLine())));
  }

  private List<Coverage.Branch> branches(
      ProbedSource probed, Predicate<Probes.Branch> counts, IntUnaryOperator lineOf) {
    return probed.branches().stream()
        .filter(branch -> !probed.ignores(branch.line()) && !probed.ignores(branch.armLine()))
        .filter(counts)
        .map(
            branch ->
                new Coverage.Branch(
                    lineOf.applyAsInt(branch.line()),
                    branch.choice(),
                    branch.label(),
                    at(probeSums, branch.probe())))
        .toList();
  }

  /** lcov knows a function by its name, so each gets its own. */
  private List<Coverage.Calls> functions(
      ProbedSource probed, Function<Probes.Function, @Nullable Integer> lineOf) {
    var functions = new ArrayList<Coverage.Calls>();
    var uses = new HashMap<String, Integer>();
    for (Probes.Function function : probed.functions()) {
      Integer line = lineOf.apply(function);
      if (line != null && !probed.ignores(function.line())) {
        String name = function.name().isEmpty() ? "(anonymous)" : function.name();
        int use = uses.merge(name, 1, Integer::sum);
        functions.add(
            new Coverage.Calls(
                line, use == 1 ? name : name + "#" + use, at(probeSums, function.probe())));
      }
    }
    return functions;
  }

  private static long at(long[] sums, int index) {
    return index < sums.length ? sums[index] : 0;
  }
}
