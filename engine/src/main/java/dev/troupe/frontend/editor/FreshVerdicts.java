package dev.troupe.frontend.editor;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.project.files.Paths;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The verdicts that an editor shows as current. It tells the editor which of them a change
 * outdates.
 *
 * <p>News of a save often comes after the start of the run that tests it, so each change is
 * compared with the time of each verdict's run.
 */
final class FreshVerdicts {
  /** How long the system may take to tell of a change. A file that was moved has an older date. */
  private static final Duration LATEST_NEWS = Duration.ofSeconds(2);

  /** When a run took place. */
  static final class Span {
    private final Instant began = Instant.now();
    private Instant ended = Instant.MAX;

    void end() {
      ended = Instant.now();
    }
  }

  /**
   * @param isSource whether only a user would write it. A run may write snapshots and data itself.
   */
  private record Change(Instant at, boolean isSource) {
    boolean isAfter(Span run) {
      return at.isAfter(isSource ? run.began : run.ended);
    }
  }

  private final SessionContext context;

  /** By spec and id. */
  private final Map<String, Map<String, Span>> fresh = new HashMap<>();

  private CompletableFuture<?> lastSearch = CompletableFuture.completedFuture(null);

  FreshVerdicts(SessionContext context) {
    this.context = context;
  }

  void note(String spec, String id, Span run) {
    fresh.computeIfAbsent(spec, _ -> new HashMap<>()).put(id, run);
  }

  /** {@code heard} has the time at which each path was reported. */
  void changed(Map<String, Instant> heard, SpecInventory inventory) {
    fresh.keySet().retainAll(inventory.specs().keySet());
    var runs = new HashSet<Span>();
    fresh.values().forEach(verdicts -> runs.addAll(verdicts.values()));
    var pathsByOlderRuns = new HashMap<Set<Span>, Set<String>>();
    heard.forEach(
        (path, at) -> {
          Change change = changeOf(path, at, inventory);
          Set<Span> older = runs.stream().filter(change::isAfter).collect(Collectors.toSet());
          if (!older.isEmpty()) {
            pathsByOlderRuns.computeIfAbsent(older, _ -> new HashSet<>()).add(path);
          }
        });
    pathsByOlderRuns.forEach((older, paths) -> search(paths, older, inventory));
  }

  private void search(Set<String> paths, Set<Span> older, SpecInventory inventory) {
    // The search reads the project, which must not hold up the run that often follows a save.
    lastSearch =
        lastSearch
            .thenApplyAsync(
                _ -> inventory.affectedBy(context.runner(), paths),
                Thread.ofPlatform().daemon()::start)
            .exceptionally(_ -> inventory.specs().keySet())
            .thenAcceptAsync(specs -> outdate(specs, older::contains), context.thread());
  }

  /** For when changes have been missed. */
  void outdateAll() {
    outdate(Set.copyOf(fresh.keySet()), _ -> true);
  }

  private Change changeOf(String path, Instant heard, SpecInventory inventory) {
    boolean isCode = Paths.isLuau(path) || Paths.isTypeScript(path);
    boolean isSource =
        inventory.isSettings(path) || (isCode && !path.contains(SnapshotFormat.FOLDER));
    try {
      Instant written = Files.getLastModifiedTime(context.directory().resolve(path)).toInstant();
      boolean isPlausible = written.isBefore(heard) && written.isAfter(heard.minus(LATEST_NEWS));
      return new Change(isPlausible ? written : heard, isSource);
    } catch (IOException _) {
      return new Change(heard, isSource);
    }
  }

  private void outdate(Set<String> specs, Predicate<Span> isOld) {
    var ids = new LinkedHashSet<String>();
    var wholeSpecs = new HashSet<String>();
    for (String spec : specs) {
      Map<String, Span> verdicts = fresh.getOrDefault(spec, Map.of());
      List<String> old =
          verdicts.keySet().stream().filter(id -> isOld.test(verdicts.get(id))).toList();
      if (old.size() < verdicts.size()) {
        old.forEach(verdicts::remove);
        ids.addAll(old);
      } else if (fresh.remove(spec) != null) {
        wholeSpecs.add(spec);
      }
    }
    Set<String> stillFresh = new HashSet<>();
    fresh.keySet().forEach(spec -> stillFresh.addAll(pathsDownTo(spec)));
    for (String spec : wholeSpecs) {
      pathsDownTo(spec).stream()
          .filter(path -> !stillFresh.contains(path))
          .findFirst()
          .ifPresent(ids::add);
    }
    if (!ids.isEmpty()) {
      context.send(new Message.Stale(List.copyOf(ids)));
    }
  }

  /** The project's own path, which is empty, then each folder's, and then the spec's. */
  private static List<String> pathsDownTo(String spec) {
    var paths = new ArrayList<>(List.of(spec));
    while (!paths.getFirst().isEmpty()) {
      paths.addFirst(Paths.parent(paths.getFirst()));
    }
    return paths;
  }
}
