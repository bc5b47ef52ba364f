package dev.troupe.backend.studio;

import dev.troupe.backend.studio.bridge.LiveSession;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The sessions that one run may use, and the progress that their panels show. Thread-safe. */
final class SessionPool {
  private static final long RETRY_MILLIS = 10;

  private final List<LiveSession> usable = new CopyOnWriteArrayList<>();
  private final Set<LiveSession> used = ConcurrentHashMap.newKeySet();
  private volatile String lastLoss = "Studio was closed, or its plugin was stopped";

  private final @Nullable LaunchWorker launcher;
  private volatile boolean hasMatched;
  private volatile boolean isRelieved;

  /** {@code launcher}, if there is one, takes over when no place holds the project's code. */
  SessionPool(@Nullable LaunchWorker launcher) {
    this.launcher = launcher;
  }

  void add(LiveSession session) {
    usable.add(session);
  }

  /** Takes the turn of a free session. Empty once none is left, or none is {@code wanted}. */
  Optional<LiveSession> take(BooleanSupplier wanted) throws InterruptedException {
    while (!usable.isEmpty() && wanted.getAsBoolean()) {
      usable.removeIf(session -> !session.isConnected());
      for (LiveSession session : usable) {
        if (session.turn().tryAcquire()) {
          used.add(session);
          return Optional.of(session);
        }
      }
      Thread.sleep(RETRY_MILLIS);
    }
    return Optional.empty();
  }

  void drop(LiveSession session, String reason) {
    lastLoss = reason;
    usable.remove(session);
    used.remove(session);
    session.show(Words.sentence(reason));
    session.nudge();
  }

  /** Notes that a place held the project's code. */
  void matched() {
    hasMatched = true;
  }

  /**
   * Drops a session whose place holds other code. If one matched earlier in the run, the files have
   * changed since, and a launched Studio would run the rest against another version of them.
   */
  synchronized void dropStale(LiveSession session, String reason) {
    // This comes first, so that no worker finds the pool empty and ends its blocks.
    if (launcher != null
        && !hasMatched
        && usable.stream().allMatch(other -> other == session || !other.isConnected())) {
      isRelieved = true;
      launcher.hire(reason);
    }
    drop(session, reason);
  }

  /** Whether a launched Studio has taken over. */
  boolean isRelieved() {
    return isRelieved;
  }

  /** Why there is no session left. */
  String lastLoss() {
    return lastLoss;
  }

  void showResult(@Nullable Object result) {
    String text =
        result instanceof RunResult run && run.counts().total() > 0
            ? "Last run: %d passed, %d failed, %d skipped%s"
                .formatted(
                    run.counts().passed(),
                    run.counts().failed(),
                    run.counts().skipped(),
                    run.interrupted() ? " (cancelled)" : "")
            : "Connected";
    for (LiveSession session : used) {
      session.show(text);
      session.nudge();
    }
  }
}
