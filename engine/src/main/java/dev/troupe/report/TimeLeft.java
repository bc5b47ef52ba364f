package dev.troupe.report;

import dev.troupe.model.plan.Plan;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Workspace;
import java.time.Duration;

/**
 * How far a run of many short blocks has come. A terminal shows it all the time, and a log now and
 * then.
 */
public final class TimeLeft implements RunListener {
  private static final Duration LOG_EVERY = Duration.ofSeconds(15);

  /** An estimate from less than this would mostly measure the start. */
  private static final Duration SETTLING = Duration.ofSeconds(1);

  private final Console console;
  private final String noun;
  private long began = System.nanoTime();
  private long logged = began;

  /** {@code noun} says what a block stands for, such as a mutant. */
  public TimeLeft(Console console, String noun) {
    this.console = console;
    this.noun = noun;
  }

  @Override
  public void planned(Workspace workspace, Plan plan) {
    began = System.nanoTime();
  }

  @Override
  public void progressed(int done, int total) {
    long now = System.nanoTime();
    String line = describe(done, total, noun, Duration.ofNanos(now - began));
    if (console.isTerminal()) {
      console.status(console.paint(Console.Style.DIM, Words.line(line, console.width() - 2)));
    } else if (now - logged >= LOG_EVERY.toNanos()) {
      logged = now;
      console.note(line);
    }
  }

  @Override
  public void finished(RunResult result) {
    console.status("");
  }

  static String describe(int done, int total, String noun, Duration elapsed) {
    String count = done + " of " + Words.count(total, noun);
    if (done == 0 || elapsed.compareTo(SETTLING) < 0) {
      return count;
    }
    long seconds = elapsed.multipliedBy(total - done).dividedBy(done).toSeconds() + 1;
    return count
        + ", about "
        + (seconds < 90 ? seconds + " s" : Math.round(seconds / 60.0) + " min")
        + " left";
  }
}
