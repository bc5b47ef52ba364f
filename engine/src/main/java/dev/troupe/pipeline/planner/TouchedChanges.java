package dev.troupe.pipeline.planner;

import dev.troupe.model.block.Touch;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.history.History;
import dev.troupe.project.history.TouchStore;
import dev.troupe.source.graph.ChangeSet;
import dev.troupe.source.graph.Touches;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares some changes with what a block touched when it last passed. A record clears a block only
 * if every answer in it is still the same, since other content could lead the block elsewhere.
 */
final class TouchedChanges {
  /** The last of these that any touch gives is the block's. */
  enum Finding {
    UNAFFECTED,
    UNKNOWN,
    AFFECTED
  }

  /**
   * @param byBlock as the {@link TouchStore} has them
   * @param sinceLastRun whether the changes are those since the records were taken
   */
  record Records(Map<String, List<Touch>> byBlock, History history, boolean sinceLastRun) {}

  private final Workspace workspace;
  private final Records records;
  private final ChangedPaths changed;
  private final UnknownPaths unknown;

  /** The folders in which an entry came or went, or one that describes others changed. */
  private final Set<String> relisted = new HashSet<>();

  private final Map<Touches, Map<Touch, Finding>> findings = new HashMap<>();

  TouchedChanges(
      Workspace workspace,
      Records records,
      ChangeSet changes,
      ChangedPaths changed,
      UnknownPaths unknown) {
    this.workspace = workspace;
    this.records = records;
    this.changed = changed;
    this.unknown = unknown;
    // Many editors save by making a new file, so a watcher's word is not taken for it.
    for (String path : records.sinceLastRun ? Set.<String>of() : changes.paths()) {
      if (path.contains(".meta.json")
          || !workspace.isFile(path)
          || changes.added().contains(path)) {
        relisted.add(Paths.parent(path));
        if (Paths.isNamedInit(path)) {
          relisted.add(Paths.parent(Paths.parent(path)));
        }
      }
    }
  }

  /** Asks the blocks' questions again on every core, since that reads most of the project. */
  void askAhead(List<BlockDraft> drafts) {
    drafts.parallelStream()
        .forEach(
            draft -> {
              List<Touch> record = recordOf(draft);
              if (record != null) {
                record.forEach(Touches.of(workspace, draft.recipe())::stillHolds);
              }
            });
  }

  private @Nullable List<Touch> recordOf(BlockDraft draft) {
    return records.byBlock.get(TouchStore.keyOf(draft.recipe(), draft.targets()));
  }

  Finding judge(BlockDraft draft) {
    List<Touch> record = recordOf(draft);
    // A record says nothing of a spec that has failed since.
    if (record == null
        || draft.targets().stream()
            .anyMatch(
                spec -> !records.history.failed(draft.suite().name(), spec.path()).isEmpty())) {
      return Finding.UNKNOWN;
    }
    Touches touches = Touches.of(workspace, draft.recipe());
    Map<Touch, Finding> known = findings.computeIfAbsent(touches, _ -> new HashMap<>());
    Finding finding = Finding.UNAFFECTED;
    for (Touch touch : record) {
      Finding own = known.computeIfAbsent(touch, _ -> judge(touches, touch));
      if (own == Finding.AFFECTED) {
        return own;
      }
      finding = own == Finding.UNKNOWN ? own : finding;
    }
    return finding;
  }

  private Finding judge(Touches touches, Touch touch) {
    String file = Touches.fileOf(touch);
    String folder = touches.folderOf(touch);
    if (file != null
        ? changed.include(file) || unknown.include(file)
        : (folder != null && relisted.contains(folder))
            || touches.consultedFor(touch).stream().anyMatch(changed::include)) {
      return Finding.AFFECTED;
    } else if (touches.stillHolds(touch)) {
      return Finding.UNAFFECTED;
    }
    // Otherwise the record is of another commit, and says nothing of these changes.
    boolean isUnseenByGit =
        file != null ? unknown.includeEvenPackages(file) : folder != null && unknown.bearOn(folder);
    return records.sinceLastRun || isUnseenByGit ? Finding.AFFECTED : Finding.UNKNOWN;
  }
}
