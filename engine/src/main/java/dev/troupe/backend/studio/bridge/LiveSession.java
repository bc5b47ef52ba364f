package dev.troupe.backend.studio.bridge;

import dev.troupe.plugin.PluginModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * One open Studio, connected for one project. Its orders are a numbered state rather than a queue:
 * a poll is answered whenever the plugin has not seen the latest. Thread-safe.
 */
public final class LiveSession {
  /** A plugin that is not running a test polls again at once. */
  private static final Duration IDLE_SILENCE = Duration.ofSeconds(15);

  /** What the plugin should be doing: running {@code job}, or else nothing. */
  record Order(int number, @Nullable LiveJob job) {}

  private final String project;
  private final String place;
  private final boolean isCurrent;
  private final Semaphore turn = new Semaphore(1, true);
  private Order order = new Order(0, null);
  private @Nullable LiveJob latest;
  private @Nullable CompletableFuture<Order> poll;
  private long heardAt = System.nanoTime();
  private String status;
  private volatile String difference = "";
  private boolean isClosed;

  LiveSession(String project, String place, String version) {
    this.project = project;
    this.place = place;
    isCurrent = version.equals(PluginModel.VERSION);
    status =
        isCurrent
            ? "Connected"
            : "This plugin is out of date. Run `troupe studio install`, then reopen Studio.";
  }

  /** The path of the project that was chosen in the panel. */
  public String project() {
    return project;
  }

  /** An editor and a terminal may spell one folder with other letter case, or through a link. */
  public boolean isFor(Path root) {
    try {
      return Files.isSameFile(Path.of(project), root);
    } catch (IOException _) {
      return false;
    }
  }

  /** The name of the open place. */
  public String place() {
    return place;
  }

  /** Whether its plugin is the one that this engine installs. */
  public boolean isCurrent() {
    return isCurrent;
  }

  /** How its place differed from the project, if it did when they were last compared. */
  public Optional<String> difference() {
    return Optional.of(difference).filter(how -> !how.isEmpty());
  }

  /** Records a comparison. {@code how} is empty if the place holds the project's code. */
  public void compared(String how) {
    difference = how;
  }

  /** Held by whoever runs a job, since concurrent runs may share a session. */
  public Semaphore turn() {
    return turn;
  }

  public synchronized boolean isConnected() {
    boolean isBusy = order.job != null && !order.job.isFinished();
    return !isClosed && (poll != null || isBusy || silence().compareTo(IDLE_SILENCE) < 0);
  }

  /** How long ago the plugin last sent anything, or was last given a job. */
  public synchronized Duration silence() {
    return Duration.ofNanos(System.nanoTime() - heardAt);
  }

  public synchronized LiveJob start(byte[] script) {
    latest = new LiveJob(order.number + 1, script);
    heardAt = System.nanoTime();
    issue(latest);
    return latest;
  }

  /** Tells the plugin to abandon {@code job}, which finishes once it has. */
  public synchronized void cancel(LiveJob job) {
    if (order.job == job) {
      issue(null);
    }
  }

  /** Sets the line that the panel shows with the next reply. */
  public synchronized void show(String text) {
    status = text;
  }

  /** Has the plugin look at the status and the projects now. */
  public synchronized void nudge() {
    issue(order.job);
  }

  /** Forgets the session. A plugin that is still there connects afresh. */
  public synchronized void close() {
    isClosed = true;
    issue(null);
    if (latest != null) {
      latest.wake();
    }
  }

  @Override
  public String toString() {
    return "the Studio with \"" + place + "\" open";
  }

  synchronized String status() {
    return status;
  }

  synchronized CompletableFuture<Order> poll(int seen) {
    heardAt = System.nanoTime();
    release();
    var answer = new CompletableFuture<Order>();
    poll = answer;
    if (seen != order.number) {
      release();
    }
    return answer;
  }

  /** Answers {@code held} with no news, if it is still waiting. */
  synchronized void expire(CompletableFuture<Order> held) {
    if (poll == held) {
      heardAt = order.job == null || order.job.isFinished() ? System.nanoTime() : heardAt;
      release();
    }
  }

  synchronized void report(int job, long from, byte[] text, boolean isLast) {
    heardAt = System.nanoTime();
    if (latest != null && latest.id() == job) {
      latest.receive(from, text, isLast);
    }
  }

  private void issue(@Nullable LiveJob job) {
    order = new Order(order.number + 1, job);
    if (poll != null && job == null) {
      heardAt = System.nanoTime();
    }
    release();
  }

  private void release() {
    if (poll != null) {
      poll.complete(order);
      poll = null;
    }
  }
}
