package dev.troupe.pipeline.coverage;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.framework.Frameworks;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.plan.CompiledCode;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.plan.SourceMap;
import dev.troupe.model.request.Selection;
import dev.troupe.model.result.Coverage;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.graph.RequireGraph;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  private final Map<String, FileTally> hitsByFile = new HashMap<>();

  public CoverageTally(Project project, Workspace workspace, Frameworks frameworks, Plan plan) {
    this.project = project;
    this.workspace = workspace;
    this.frameworks = frameworks;
    blocks = plan.blocks();
    compiled = plan.all(CompiledCode.class);
    compiled.forEach(code -> origins.putAll(code.sourceMaps()));
  }

  public void add(Event.Covered covered) {
    String path = covered.path();
    // The Rojo tree names a workspace's package by its link, and a saved script has no file.
    String file = workspace.isFile(path) ? workspace.pastPackageLinks(path) : path;
    hitsByFile.computeIfAbsent(file, _ -> new FileTally()).add(covered);
  }

  /** The files that were loaded, and in a whole run those that {@code [coverage] include} names. */
  public Coverage total(Selection selection) {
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

    var unloaded = new TreeSet<>(Paths.ORDER);
    var neverLoaded = new TreeSet<>(Paths.ORDER);
    Globs include = project.coverage().include();
    if (!selection.isPartialBesidesShard()
        && blocks.stream().anyMatch(block -> block.recipe().mode() == Recipe.Mode.COVER)) {
      if (include == null) {
        neverLoaded.addAll(MappedScripts.of(workspace, blocks));
      } else {
        workspace.find(include).stream().filter(Paths::isLuau).forEach(unloaded::add);
        unloaded.addAll(origins.keySet());
      }
      for (Project member : project.members().values()) {
        Globs own = requireNonNullElse(member.coverage().include(), Globs.NONE);
        workspace.find(own).stream().filter(Paths::isLuau).forEach(unloaded::add);
      }
      neverLoaded.removeAll(unloaded);
    }
    Predicate<String> scaffolding = TestSupportFiles.of(workspace, frameworks, blocks, include);
    Predicate<String> isLeftOut = scaffolding.or(path -> !counts(path));
    unmeasured.removeIf(scaffolding);
    for (var paths : List.of(unloaded, neverLoaded)) {
      paths.removeIf(
          isLeftOut
              .or(hitsByFile::containsKey)
              .or(unmeasured::contains)
              .or(CoverageTally::isDefinitions));
    }
    var paths = new TreeSet<>(Paths.ORDER);
    paths.addAll(hitsByFile.keySet());
    paths.removeIf(isLeftOut);
    if (!selection.isPartial()) {
      paths.addAll(unloaded);
      unloaded.clear();
    }
    return new Coverage(
        hitsOf(paths),
        List.copyOf(unmeasured),
        neverLoaded.stream()
            .map(path -> origins.containsKey(path) ? origins.get(path).source() : path)
            .toList(),
        selection.isPartialBesidesShard() || selection.filter() != null
            ? Coverage.Extent.SOME_TESTS
            : selection.isPartial() ? Coverage.Extent.ONE_SHARD : Coverage.Extent.WHOLE,
        hitsOf(unloaded));
  }

  private static boolean isDefinitions(String path) {
    return path.endsWith(".d.luau") || path.endsWith(".d.lua");
  }

  private boolean counts(String path) {
    Project owner = project.ownerOf(path);
    String core = owner.settings().requires().core();
    boolean isFramework =
        core != null
            && (path.equals(core)
                || (Paths.isNamedInit(core) && Paths.isWithin(path, Paths.parent(core))));
    Globs include = owner.coverage().include();
    boolean isSupport = compiled.stream().anyMatch(code -> code.runtimeFiles().matches(path));
    return !isFramework
        && !isSupport
        && (include == null || names(include, path))
        && !names(owner.coverage().exclude(), path)
        && !names(project.coverage().exclude(), path);
  }

  /** A compiled module may be named by its own path, or by its source's. */
  private boolean names(Globs globs, String path) {
    SourceMap origin = origins.get(path);
    return globs.matches(path) || (origin != null && globs.matches(origin.source()));
  }

  private List<Coverage.FileHits> hitsOf(Collection<String> paths) {
    return paths.stream()
        .map(
            path ->
                hitsByFile
                    .getOrDefault(path, new FileTally())
                    .total(path, workspace, origins.get(path)))
        .filter(Objects::nonNull)
        .toList();
  }
}
