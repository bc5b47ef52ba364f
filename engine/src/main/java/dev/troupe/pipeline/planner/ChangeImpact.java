package dev.troupe.pipeline.planner;

import dev.troupe.framework.Frameworks;
import dev.troupe.framework.SnapshotFormat;
import dev.troupe.framework.SuitePlanner;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Target;
import dev.troupe.project.config.Place;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.graph.RequireGraph;
import dev.troupe.source.graph.TreeGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides which blocks a set of changed paths can affect. When in doubt, a block is affected. */
final class ChangeImpact {
  /** Git ignores installed packages, so only these show that they changed. */
  private static final List<String> PACKAGE_LISTS =
      List.of("wally.toml", "wally.lock", "pesde.toml", "pesde.lock");

  private final Frameworks frameworks;
  private final Workspace workspace;
  private final ChangedPaths paths;
  private final Set<String> changed;

  private ChangeImpact(Frameworks frameworks, Workspace workspace, Set<String> changed) {
    this.frameworks = frameworks;
    paths = new ChangedPaths(workspace.root(), changed);
    this.workspace = workspace;
    this.changed = changed;
  }

  static List<BlockDraft> affected(
      Project project,
      Frameworks frameworks,
      Workspace workspace,
      List<BlockDraft> drafts,
      Set<String> changed,
      Predicate<BlockDraft> touchesOutside,
      Map<String, SuitePlanner> planners) {
    var impact = new ChangeImpact(frameworks, workspace, changed);
    if (Stream.concat(project.settingsFiles().stream(), PACKAGE_LISTS.stream())
        .anyMatch(impact::hasChanged)) {
      return drafts;
    }
    var ownAnswers = new HashMap<String, Predicate<Target>>();
    planners.forEach((suite, planner) -> ownAnswers.put(suite, planner.affectedBy(changed)));
    List<BlockDraft> graphed =
        drafts.stream().filter(draft -> !planners.containsKey(draft.suite().name())).toList();
    Predicate<BlockDraft> reachesChange = BlockReach.to(workspace, graphed, impact::isMarked);
    var inputsChanged = new HashMap<String, Boolean>();
    return drafts.stream()
        .filter(
            draft -> {
              Globs inputs = draft.suite().inputs();
              boolean readsChange =
                  inputs == null
                      ? touchesOutside.test(draft)
                      : inputsChanged.computeIfAbsent(
                          draft.suite().name(), _ -> impact.touches(inputs));
              Predicate<Target> own = ownAnswers.get(draft.suite().name());
              if (own != null) {
                return readsChange || draft.targets().stream().anyMatch(own);
              }
              return readsChange
                  || (draft.recipe().host() == Host.ROBLOX
                      ? impact.reachesChangeInTree(draft)
                      : reachesChange.test(draft))
                  || impact.hasNewSurroundings(draft);
            })
        .toList();
  }

  /** A submodule, or a folder that was moved, is named in place of the files in it. */
  private boolean touches(Globs inputs) {
    return changed.stream().anyMatch(inputs::matches)
        || inputs.anchors().stream().anyMatch(this::hasChanged)
        || changed.stream()
            .anyMatch(
                path ->
                    inputs.anchors().stream().anyMatch(anchor -> Paths.isWithin(path, anchor))
                        && workspace.isFolder(path));
  }

  /** In a real engine, the place's own scripts run around a spec. */
  private boolean reachesChangeInTree(BlockDraft draft) {
    return draft.recipe().backend().isEngine()
        ? !changed.isEmpty()
        : TreeGraph.of(workspace, draft.recipe())
            .isAffected(draft.roots(), changed, this::hasChanged);
  }

  private boolean hasNewSurroundings(BlockDraft draft) {
    Place place = draft.suite().place();
    SnapshotFormat format = frameworks.snapshotsOf(draft.recipe());
    return draft.targets().stream()
            .flatMap(target -> format.filesOf(target.path()).stream())
            .anyMatch(this::hasChanged)
        || draft.targets().stream()
            .flatMap(target -> frameworks.of(draft.recipe()).companionsOf(target.path()).stream())
            .anyMatch(changed::contains)
        || (place.file() != null && hasChanged(place.file()))
        || (place.rojo() != null && hasChanged(place.rojo()));
  }

  private boolean isMarked(RequireGraph.Node node) {
    return node.dynamic()
        ? !changed.isEmpty()
        : hasChanged(node.path()) || node.consulted().stream().anyMatch(this::hasChanged);
  }

  private boolean hasChanged(String path) {
    return paths.include(path);
  }
}
