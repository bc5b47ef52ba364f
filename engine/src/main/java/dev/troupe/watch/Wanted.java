package dev.troupe.watch;

import dev.troupe.request.RunRequest;
import dev.troupe.request.Selection;
import dev.troupe.snapshot.SnapshotFormat;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the next pass owes the user.
 *
 * @param reloads whether the config may have changed unseen
 */
record Wanted(boolean all, boolean failed, boolean update, boolean reloads, Set<String> paths) {
  static final Wanted NOTHING = new Wanted(false, false, false, false, Set.of());
  static final Wanted ALL = new Wanted(true, false, false, false, Set.of());
  static final Wanted FAILED = new Wanted(false, true, false, false, Set.of());
  static final Wanted UPDATE = new Wanted(true, false, true, false, Set.of());
  static final Wanted RELOAD = new Wanted(true, false, false, true, Set.of());

  /** With more changes than this, working out what they affect saves nothing. */
  private static final int MAX_PATHS = 500;

  static Wanted changeOf(String path) {
    return new Wanted(false, false, false, false, Set.of(path));
  }

  boolean isNothing() {
    return !all && !failed && paths.isEmpty();
  }

  boolean isOnlyChanges() {
    return !all && !failed;
  }

  Wanted and(Wanted other) {
    var union = new HashSet<>(paths);
    union.addAll(other.paths);
    boolean isFlood = union.size() > MAX_PATHS;
    boolean anyFailed = failed || other.failed;
    return new Wanted(
        all || other.all || isFlood || (anyFailed && !union.isEmpty()),
        anyFailed,
        update || other.update,
        reloads || other.reloads || isFlood,
        isFlood ? Set.of() : union);
  }

  Wanted withoutSnapshots() {
    return new Wanted(
        all,
        failed,
        update,
        reloads,
        paths.stream()
            .filter(path -> !path.contains(SnapshotFormat.FOLDER))
            .collect(Collectors.toSet()));
  }

  RunRequest narrow(RunRequest request, @Nullable String filter) {
    Selection whole = request.selection();
    var selection =
        new Selection(
            whole.suites(),
            whole.targets(),
            filter,
            whole.backend(),
            whole.shard(),
            failed && !all,
            isOnlyChanges() ? new Selection.InPaths(paths) : null,
            true);
    return new RunRequest(
        request.project(),
        selection,
        update ? request.policy().updating() : request.policy(),
        request.options());
  }
}
