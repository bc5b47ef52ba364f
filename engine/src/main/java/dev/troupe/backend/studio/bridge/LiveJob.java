package dev.troupe.backend.studio.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A script that a session runs, and the lines that have come back. Thread-safe. */
public final class LiveJob {
  private final int id;
  private final byte[] script;
  private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
  private final ByteArrayOutputStream unfinishedLine = new ByteArrayOutputStream();
  private long received;
  private volatile boolean isFinished;

  LiveJob(int id, byte[] script) {
    this.id = id;
    this.script = script;
  }

  /** The next line. Empty after {@code patience}, or sooner if the job or its session has ended. */
  public Optional<String> nextLine(Duration patience) throws InterruptedException {
    Optional<String> line = lines.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
    return requireNonNullElse(line, Optional.empty());
  }

  /** Whether the plugin has said that the script ended, and every line has been taken. */
  public boolean isFinished() {
    return isFinished && lines.stream().allMatch(Optional::isEmpty);
  }

  int id() {
    return id;
  }

  byte[] script() {
    return script;
  }

  /**
   * Takes the bytes that follow the first {@code from}. A report that is sent twice counts once.
   */
  synchronized void receive(long from, byte[] text, boolean isLast) {
    if (from != received) {
      return;
    }
    received += text.length;
    for (byte unit : text) {
      if (unit == '\n') {
        lines.add(Optional.of(unfinishedLine.toString(UTF_8)));
        unfinishedLine.reset();
      } else {
        unfinishedLine.write(unit);
      }
    }
    if (isLast) {
      isFinished = true;
      wake();
    }
  }

  void wake() {
    lines.add(Optional.empty());
  }
}
