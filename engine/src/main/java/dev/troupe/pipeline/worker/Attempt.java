package dev.troupe.pipeline.worker;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Mutation;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Ticket;
import dev.troupe.project.files.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of a block, as its worker sees it. Thread-safe; once it has ended, it hears no more.
 */
public final class Attempt {
  /** The output that is kept of one test or step, and of one block, in characters. */
  private static final int MAX_OUTPUT = 256 << 10;

  private static final int MAX_BLOCK_OUTPUT = 8 << 20;

  private final Ticket ticket;
  private final Workspace workspace;
  private final long warmUpMs;
  private final long began = System.nanoTime();
  private final StringBuilder printed = new StringBuilder();
  private List<Event> events = new ArrayList<>();
  private int sent;
  private int printedByStep;
  private int printedByBlock;
  private long stepBegan;
  private long stepLimitMs;
  private long micros;
  private long startUpMicros;
  private boolean isStartingUp;
  private @Nullable Ending ending;
  private @Nullable Runnable stopper;
  private long graceMs;
  private boolean isStopped;
  private LongSupplier mutantMicros = this::elapsedMicros;

  /**
   * @param isStartingUp whether the time until the first event is the backend's, not the block's
   * @param warmUp how much longer a mutant may take, since its worker is still cold
   */
  Attempt(Ticket ticket, Workspace workspace, boolean isStartingUp, Duration warmUp) {
    warmUpMs = warmUp.toMillis();
    this.isStartingUp = isStartingUp;
    this.ticket = ticket;
    this.workspace = workspace;
  }

  public Block block() {
    return ticket.block();
  }

  public Workspace workspace() {
    return workspace;
  }

  /**
   * Says how to stop the attempt from outside, which happens when its lease is revoked or a step
   * overruns its limit by {@code grace}. The attempt has ended by then. {@code stop} must not
   * block.
   */
  public synchronized void onStop(Duration grace, Runnable stop) {
    graceMs = grace.toMillis();
    stopper = stop;
    if (isStopped) {
      stop.run();
    }
  }

  public void emit(Event event) {
    HeapPressure.pace(event);
    add(event);
  }

  private synchronized void add(Event event) {
    if (ending != null) {
      return;
    }
    if (isStartingUp) {
      isStartingUp = false;
      startUpMicros = elapsedMicros();
    }
    if (event instanceof Event.Printed output) {
      keep(output.text());
      return;
    }
    flushPrinted();
    events.add(event);
    if (event instanceof Event.TestStarted test) {
      beginStep(test.limitMs());
    } else if (event instanceof Event.StepStarted step) {
      beginStep(step.limitMs());
    } else if (block().mutation() != null
        && (event instanceof Event.TestFailed || event instanceof Event.Faulted)) {
      stop(Ending.MUTANT_KILLED);
    }
  }

  /**
   * Says that the spec needed one of these files and could not have it, which the spec may hide.
   */
  public void missed(List<String> paths) {
    if (workspace.isFenced() && !paths.isEmpty()) {
      emit(new Event.Missed(paths));
    }
  }

  /**
   * Holds a mutant to the time that its code has really run, so that a busy machine does not pass
   * for a loop.
   */
  public synchronized void timeMutantBy(LongSupplier busyMicros) {
    mutantMicros = busyMicros;
  }

  /** The first ending stands. */
  public synchronized void end(Ending how) {
    if (ending == null) {
      ending = how;
      micros = elapsedMicros();
    }
  }

  public synchronized boolean hasEnded() {
    return ending != null;
  }

  synchronized void stop(Ending how) {
    if (ending == null) {
      end(how);
      isStopped = true;
      if (stopper != null) {
        stopper.run();
      }
    }
  }

  /** Stops the attempt if its step has overrun, and returns whether it did. */
  synchronized boolean enforceDeadline() {
    Mutation mutation = block().mutation();
    if (ending == null
        && mutation != null
        && mutantMicros.getAsLong() / 1000 > mutation.limitMs() + warmUpMs) {
      stop(Ending.timedOut("the mutant timed out after " + mutation.limitMs() + "ms"));
      return true;
    }
    boolean overdue =
        ending == null
            && stopper != null
            && stepLimitMs > 0
            && (System.nanoTime() - stepBegan) / 1_000_000 > stepLimitMs + graceMs;
    if (overdue) {
      stop(Ending.timedOut("test timed out after " + stepLimitMs + "ms"));
    }
    return overdue;
  }

  long elapsedMicros() {
    return (System.nanoTime() - began) / 1000;
  }

  /** Takes what has happened since the last call. */
  synchronized Progress drain() {
    flushPrinted();
    var progress =
        new Progress(
            block().id(),
            ticket.attempt(),
            sent,
            events,
            ending,
            (ending == null ? elapsedMicros() : micros) - startUpMicros);
    sent += events.size();
    events = new ArrayList<>();
    return progress;
  }

  private void beginStep(long limitMs) {
    stepBegan = System.nanoTime();
    stepLimitMs = limitMs;
    printedByStep = 0;
  }

  private void keep(String text) {
    int room = Math.min(MAX_OUTPUT - printedByStep, MAX_BLOCK_OUTPUT - printedByBlock);
    if (room >= 0) {
      int length = Math.min(text.length(), room + 1);
      printed
          .append(text, 0, Math.min(length, room))
          .append(length > room ? "\n… the rest of this output was left out\n" : "");
      printedByStep += length;
      printedByBlock += length;
    }
  }

  private void flushPrinted() {
    if (!printed.isEmpty()) {
      events.add(new Event.Printed(printed.toString()));
      printed.setLength(0);
    }
  }
}
