package dev.troupe.farm.client;

import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.AttemptVerdict;
import dev.troupe.farm.api.FarmApi;
import dev.troupe.farm.api.Refusal;
import dev.troupe.farm.api.RunSummary;
import dev.troupe.pipeline.supervisor.Ticket;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends one opened run's blocks to the farm, in order and on a thread of its own, with its verdicts
 * on them, and finally its end. What gathers while one request is under way goes in the next.
 * Thread-safe.
 */
final class Outbox {
  private static final long PULSE_MS = 2000;
  private static final int MAX_TICKETS = 2000;
  private static final int MAX_VERDICTS = 100_000;

  private final FarmApi api;
  private final String run;
  private final BlockingQueue<List<Ticket>> waiting = new LinkedBlockingQueue<>();
  private final Supplier<@Nullable RunSummary> summary;

  /** Those that the farm has not taken yet. They only colour its page, so any excess is dropped. */
  private final BlockingQueue<AttemptVerdict> verdicts = new LinkedBlockingQueue<>(MAX_VERDICTS);

  private final AtomicLong received = new AtomicLong();
  private volatile @Nullable CompletableFuture<?> closing;
  private volatile @Nullable Refusal refusal;

  /** {@code summary} gives null while the run goes on. */
  Outbox(FarmApi api, String run, Supplier<@Nullable RunSummary> summary) {
    this.summary = summary;
    this.api = api;
    this.run = run;
  }

  /** The run's id on the farm. */
  String run() {
    return run;
  }

  void start() {
    onNewThread(this::send);
  }

  void add(List<Ticket> tickets) {
    waiting.add(tickets);
  }

  /** It goes with the next request. */
  void add(AttemptVerdict verdict) {
    var _ = verdicts.offer(verdict);
  }

  long received() {
    return received.get();
  }

  /** Returns false for an update that has been here before. */
  boolean receive(long update) {
    if (update > received.get() + 1) {
      throw new Refusal(Refusal.NOT_FOUND, "it skipped some results");
    }
    return received.compareAndSet(update - 1, update);
  }

  /** Throws the refusal that stopped the sending, if one did. */
  void requireWorking() {
    Refusal stopper = refusal;
    if (stopper != null) {
      throw stopper;
    }
  }

  synchronized CompletableFuture<?> close() {
    CompletableFuture<?> done = closing;
    if (done == null) {
      done = CompletableFuture.runAsync(this::sayGoodbye, Outbox::onNewThread);
      closing = done;
      waiting.add(List.of());
    }
    return done;
  }

  private void send() {
    try {
      for (long sequence = 1; closing == null; sequence++) {
        var tickets = new ArrayList<Ticket>();
        List<Ticket> more = waiting.poll(PULSE_MS, TimeUnit.MILLISECONDS);
        for (; more != null; more = tickets.size() < MAX_TICKETS ? waiting.poll() : null) {
          tickets.addAll(more);
        }
        // They stay in the queue until they have arrived, in case the goodbye overtakes them.
        List<AttemptVerdict> judged = List.copyOf(verdicts);
        while (closing == null
            && !isAccepted(new Api.Submission(sequence, received.get(), tickets, judged))) {
          Thread.sleep(FarmSession.RETRY);
        }
        if (closing == null) {
          verdicts.drainTo(new ArrayList<>(), judged.size());
        }
      }
    } catch (Refusal e) {
      refusal = e;
    } catch (InterruptedException _) {
      // Nothing interrupts this thread but the end of the process.
    }
  }

  private boolean isAccepted(Api.Submission submission) {
    try {
      api.submit(run, submission);
      return true;
    } catch (IOException _) {
      // The session decides when the farm is lost.
      return false;
    }
  }

  private void sayGoodbye() {
    try {
      RunSummary known = summary.get();
      if (known == null) {
        api.close(run);
      } else {
        api.conclude(run, new Api.Farewell(known, List.copyOf(verdicts)));
      }
    } catch (IOException | Refusal _) {
      // The farm closes a silent run by itself.
    }
  }

  private static void onNewThread(Runnable task) {
    Thread.ofPlatform().daemon().name("troupe-farm-outbox").start(task);
  }
}
