package dev.troupe.frontend.watch;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.request.Selection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the next pass owes the user.
 *
 * @param reloads whether the config may have changed unseen
 */
record PassRequest(
    boolean all, boolean failed, boolean update, boolean reloads, Set<String> paths) {
  static final PassRequest NOTHING = new PassRequest(false, false, false, false, Set.of());
  static final PassRequest ALL = new PassRequest(true, false, false, false, Set.of());
  static final PassRequest FAILED = new PassRequest(false, true, false, false, Set.of());
  static final PassRequest UPDATE = new PassRequest(true, false, true, false, Set.of());
  static final PassRequest RELOAD = new PassRequest(true, false, false, true, Set.of());

  /** With more changes than this, working out what they affect saves nothing. */
  private static final int MAX_PATHS = 500;

  static PassRequest changeOf(String path) {
    return new PassRequest(false, false, false, false, Set.of(path));
  }

  boolean isNothing() {
    return !all && !failed && paths.isEmpty();
  }

  boolean isOnlyChanges() {
    return !all && !failed;
  }

  PassRequest and(PassRequest other) {
    var union = new HashSet<>(paths);
    union.addAll(other.paths);
    boolean isFlood = union.size() > MAX_PATHS;
    boolean anyFailed = failed || other.failed;
    return new PassRequest(
        all || other.all || isFlood || (anyFailed && !union.isEmpty()),
        anyFailed,
        update || other.update,
        reloads || other.reloads || isFlood,
        isFlood ? Set.of() : union);
  }

  PassRequest withoutSnapshots() {
    return new PassRequest(
        all,
        failed,
        update,
        reloads,
        paths.stream()
            .filter(path -> !path.contains(SnapshotFormat.FOLDER))
            .collect(Collectors.toSet()));
  }

  RunRequest narrow(RunRequest request, @Nullable String filter, Set<String> added) {
    Selection whole = request.selection();
    var selection =
        new Selection(
            whole.suites(),
            whole.targets(),
            filter,
            whole.backend(),
            whole.shard(),
            failed && !all,
            isOnlyChanges() ? new Selection.InPaths(paths, Set.copyOf(added)) : null,
            true);
    return new RunRequest(
        request.project(),
        selection,
        update ? request.policy().updating() : request.policy(),
        request.options(),
        request.origin());
  }
}
