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
  /** Who changed a file. */
  enum Author {
    USER,
    PASS,
    /** It is a file that no pass is known to read, and changed while one ran. */
    UNKNOWN
  }

  /** The watcher may tell of a write this long after it. On macOS it takes up to half as long. */
  private static final long LAG_NANOS = 1_000_000_000;

  /** A file that is written during this many passes in a row is a spec's doing. */
  private static final int MAX_REPEATS = 4;

  private final Set<String> known = new HashSet<>();
  private final Map<String, Integer> repeats = new HashMap<>();
  private final Set<String> duringPass = new HashSet<>();
  private long quietFrom = System.nanoTime();
  private long endedAtMs;
  private boolean wroteSnapshots;

  /** Until every spec has been run, any module may be one that some spec reads. */
  private boolean hasRunAll;

  private @Nullable Predicate<String> isBuildOutput;

  /** {@code outputs} are the paths that the pass's build may write, or null if it has none. */
  void began(@Nullable Predicate<String> outputs) {
    isBuildOutput = outputs;
  }

  /** A change may be the work of the {@code running} pass, or of the last one. */
  Author authorOf(String path, RunRequest request, @Nullable WatchPass running) {
    Project project = request.project();
    if (isBuildOutput != null && isBuildOutput.test(path)) {
      return Author.PASS;
    } else if (running == null
        && (System.nanoTime() - quietFrom >= 0
            || project.root().resolve(path).toFile().lastModified() > endedAtMs)) {
      repeats.remove(path);
      return Author.USER;
    } else if (path.contains(SnapshotFormat.FOLDER)) {
      return running == null && wroteSnapshots ? Author.PASS : Author.USER;
    } else if (project.isSettingsFile(path)
        || project.suites().stream().anyMatch(suite -> suite.holds(path))) {
      return Author.USER;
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
    if (!isRead) {
      return Author.UNKNOWN;
    }
    return repeats.getOrDefault(path, 0) > MAX_REPEATS ? Author.PASS : Author.USER;
  }

  /** {@code result} is null if the pass was cancelled. */
  void ended(WatchPass pass, @Nullable RunResult result) {
    known.addAll(requireNonNullElse(pass.seen(), Set.of()));
    hasRunAll |= pass.wanted().all();
    repeats.keySet().retainAll(duringPass);
    duringPass.clear();
    quietFrom = System.nanoTime() + LAG_NANOS;
    endedAtMs = System.currentTimeMillis();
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
