package dev.troupe.pipeline.coverage;

import dev.troupe.framework.Frameworks;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.plan.CompiledCode;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.plan.SourceMap;
import dev.troupe.model.result.Coverage;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Source;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.graph.RequireGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The hits of one run, summed over its blocks. */
public final class CoverageTally {
  private final Project project;
  private final Workspace workspace;
  private final Frameworks frameworks;
  private final List<Block> blocks;
  private final List<CompiledCode> compiled;
  private final Map<String, SourceMap> origins = new HashMap<>();
  private final Map<String, long[]> hitsByFile = new HashMap<>();

  public CoverageTally(Project project, Workspace workspace, Frameworks frameworks, Plan plan) {
    this.project = project;
    this.workspace = workspace;
    this.frameworks = frameworks;
    blocks = plan.blocks();
    compiled = plan.all(CompiledCode.class);
    compiled.forEach(code -> origins.putAll(code.sourceMaps()));
  }

  public void add(Event.Covered covered) {
    int[] pairs = covered.lineHits();
    int lines = pairs.length == 0 ? 0 : pairs[pairs.length - 2] + 1;
    long[] hits = hitsByFile.get(covered.path());
    if (hits == null || hits.length < lines) {
      hits = hits == null ? new long[lines] : Arrays.copyOf(hits, lines);
      hitsByFile.put(covered.path(), hits);
    }
    for (int i = 0; i < pairs.length; i += 2) {
      hits[pairs[i]] += pairs[i + 1];
    }
  }

  /** The files that were loaded, and in a whole run those that {@code [coverage] include} names. */
  public Coverage total(boolean isWholeRun) {
    var unmeasured = new TreeSet<>(Paths.ORDER);
    var roots = new HashMap<RequireGraph, List<String>>();
    for (Block block : blocks) {
      if (block.recipe().mode() != Recipe.Mode.COVER) {
        roots
            .computeIfAbsent(RequireGraph.of(workspace, block.recipe()), _ -> new ArrayList<>())
            .addAll(RequireGraph.rootsOf(block.recipe(), block.targets()));
      }
    }
    roots.forEach(
        (graph, paths) -> graph.closure(paths).forEach(node -> unmeasured.add(node.path())));
    unmeasured.removeIf(path -> hitsByFile.containsKey(path) || !counts(path));

    var paths = new TreeSet<>(Paths.ORDER);
    paths.addAll(hitsByFile.keySet());
    Globs include = project.coverage().include();
    if (isWholeRun
        && include != null
        && blocks.stream().anyMatch(block -> block.recipe().mode() == Recipe.Mode.COVER)) {
      workspace.find(include).stream()
          .filter(path -> Paths.isLuau(path) && !unmeasured.contains(path) && !isDefinitions(path))
          .forEach(paths::add);
      paths.addAll(origins.keySet());
    }
    Predicate<String> scaffolding = TestSupportFiles.of(workspace, frameworks, blocks, include);
    paths.removeIf(scaffolding);
    unmeasured.removeIf(scaffolding);
    return new Coverage(
        paths.stream().filter(this::counts).map(this::linesOf).toList(), List.copyOf(unmeasured));
  }

  private static boolean isDefinitions(String path) {
    return path.endsWith(".d.luau") || path.endsWith(".d.lua");
  }

  private boolean counts(String path) {
    String core = project.settings().requires().core();
    boolean isFramework =
        core != null
            && (path.equals(core)
                || (Paths.name(core).startsWith("init.")
                    && Paths.isWithin(path, Paths.parent(core))));
    Globs include = project.coverage().include();
    boolean isSupport = compiled.stream().anyMatch(code -> code.runtimeFiles().matches(path));
    return !isFramework
        && !isSupport
        && (include == null || names(include, path))
        && !names(project.coverage().exclude(), path);
  }

  /** A compiled module may be named by its own path, or by its source's. */
  private boolean names(Globs globs, String path) {
    SourceMap origin = origins.get(path);
    return globs.matches(path) || (origin != null && globs.matches(origin.source()));
  }

  private Coverage.FileLines linesOf(String path) {
    Source source = workspace.read(path);
    long[] sums = hitsByFile.getOrDefault(path, new long[0]);
    var hits = new TreeMap<Integer, Long>();
    for (int line : Instrumentation.linesOf(source)) {
      hits.put(line, line < sums.length ? sums[line] : 0);
    }
    SourceMap origin = origins.get(path);
    return origin == null
        ? new Coverage.FileLines(path, source, hits)
        : new Coverage.FileLines(
            origin.source(), workspace.read(origin.source()), origin.translate(hits));
  }
}
