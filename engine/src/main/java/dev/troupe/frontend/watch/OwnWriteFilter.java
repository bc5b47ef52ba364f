package dev.troupe.frontend.watch;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.RunResult;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Paths;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells the user's saves from the files that a pass itself writes, which would otherwise set off
 * pass after pass: reports, snapshots, and whatever specs on a runtime leave behind.
 */
final class OwnWriteFilter {
  /** The watcher may tell of a write this long after the pass that made it has ended. */
  private static final long LAG_NANOS = 150_000_000;

  /** A file that is written during this many passes in a row is a spec's doing. */
  private static final int MAX_REPEATS = 4;

  private final Set<String> known = new HashSet<>();
  private final Map<String, Integer> repeats = new HashMap<>();
  private final Set<String> duringPass = new HashSet<>();
  private long quietFrom = System.nanoTime();
  private boolean wroteSnapshots;

  /** Until every spec has been run, any module may be one that some spec reads. */
  private boolean hasRunAll;

  private @Nullable Predicate<String> isBuildOutput;

  /** {@code outputs} are the paths that the pass's build may write, or null if it has none. */
  void began(@Nullable Predicate<String> outputs) {
    isBuildOutput = outputs;
  }

  /** Whether a change to {@code path} is the work of the {@code running} pass or the last one. */
  boolean isEcho(String path, RunRequest request, @Nullable WatchPass running) {
    Project project = request.project();
    if (isBuildOutput != null && isBuildOutput.test(path)) {
      return true;
    } else if (running == null && System.nanoTime() - quietFrom >= 0) {
      repeats.remove(path);
      return false;
    } else if (path.contains(SnapshotFormat.FOLDER)) {
      return running == null && wroteSnapshots;
    } else if (project.settingsFiles().contains(path)
        || project.suites().stream().anyMatch(suite -> suite.holds(path))) {
      return false;
    }
    boolean specsCanWrite =
        isBuildOutput != null
            || project.suites().stream()
                .anyMatch(
                    suite ->
                        requireNonNullElse(request.selection().backend(), suite.backend())
                            .isRuntime());
    Set<String> seen = running == null ? Set.of() : running.seen();
    boolean isWhole = hasRunAll || (running != null && running.wanted().all());
    boolean isRead =
        (Paths.isLuau(path) && !(specsCanWrite && seen != null && isWhole))
            || (seen != null && seen.contains(path))
            || known.stream().anyMatch(file -> Paths.isWithin(file, path))
            || Paths.isTypeScript(path)
            || project.suites().stream()
                .anyMatch(suite -> suite.inputs() != null && suite.inputs().matches(path));
    if (isRead && specsCanWrite && running != null && duringPass.add(path)) {
      repeats.merge(path, 1, Integer::sum);
    }
    return !isRead || repeats.getOrDefault(path, 0) > MAX_REPEATS;
  }

  /** {@code result} is null if the pass was cancelled. */
  void ended(WatchPass pass, @Nullable RunResult result) {
    known.addAll(requireNonNullElse(pass.seen(), Set.of()));
    hasRunAll |= pass.wanted().all();
    repeats.keySet().retainAll(duringPass);
    duringPass.clear();
    quietFrom = System.nanoTime() + LAG_NANOS;
    wroteSnapshots =
        result != null
            && result.snapshots().written()
                    + result.snapshots().updated()
                    + result.snapshots().removed()
                > 0;
  }

  /** The files whose latest change was ignored on a guess: it may have been a save after all. */
  List<String> doubted() {
    return repeats.entrySet().stream()
        .filter(file -> file.getValue() > MAX_REPEATS)
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  boolean wroteSnapshots() {
    return wroteSnapshots;
  }
}
