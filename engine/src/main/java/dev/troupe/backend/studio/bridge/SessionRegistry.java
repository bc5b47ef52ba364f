package dev.troupe.backend.studio.bridge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The projects on offer and the sessions that have chosen one. Thread-safe. */
public final class SessionRegistry {
  /** A plugin that is looking for a bridge finds it within this time. */
  private static final Duration DISCOVERY = Duration.ofSeconds(4);

  private static final int MAX_PROJECTS = 32;

  private final String id = UUID.randomUUID().toString();
  private final LinkedHashMap<Path, Long> offeredAt = new LinkedHashMap<>();
  private final Map<String, LiveSession> sessions = new LinkedHashMap<>();
  private final List<Consumer<LiveSession>> watchers = new CopyOnWriteArrayList<>();

  /** Lists a project in every panel, until many newer ones have been offered. */
  public synchronized void offer(Path root) {
    Long known = offeredAt.remove(root);
    offeredAt.putFirst(root, requireNonNullElse(known, System.nanoTime()));
    if (offeredAt.size() > MAX_PROJECTS) {
      offeredAt.pollLastEntry();
    }
    if (known == null) {
      sessions().forEach(LiveSession::nudge);
    }
  }

  public synchronized List<LiveSession> sessions() {
    sessions.values().removeIf(session -> !session.isConnected());
    return List.copyOf(sessions.values());
  }

  /**
   * Offers a project and, if the offer is new, gives a plugin the time to take it. Returns the
   * sessions of every project.
   */
  public synchronized List<LiveSession> awaitSessions(Path root) {
    offer(root);
    long deadline = requireNonNull(offeredAt.get(root)) + DISCOVERY.toNanos();
    try {
      while (sessions().stream().noneMatch(session -> session.isFor(root))
          && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return sessions();
  }

  /**
   * Gives {@code watcher} each session, now or when it connects, until {@code over}. It must not
   * block.
   */
  public synchronized void watch(Consumer<LiveSession> watcher, CompletableFuture<?> over) {
    sessions().forEach(watcher);
    watchers.add(watcher);
    var _ = over.whenComplete((_, _) -> watchers.remove(watcher));
  }

  String id() {
    return id;
  }

  /** What every reply tells the plugin about this bridge. */
  synchronized Map<String, Object> describe() {
    var projects =
        offeredAt.keySet().stream()
            .map(
                root -> Map.of("name", String.valueOf(root.getFileName()), "path", root.toString()))
            .toList();
    return new HashMap<>(
        Map.of("bridge", id, "pid", ProcessHandle.current().pid(), "projects", projects));
  }

  synchronized Optional<LiveSession> find(String session) {
    return Optional.ofNullable(sessions.get(session)).filter(LiveSession::isConnected);
  }

  synchronized LiveSession admit(String session, LiveSession newcomer) {
    sessions.put(session, newcomer);
    watchers.forEach(watcher -> watcher.accept(newcomer));
    notifyAll();
    return newcomer;
  }
}
