package dev.troupe.farm.client;

import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.FarmApi;
import dev.troupe.farm.api.Refusal;
import dev.troupe.input.ToolError;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one run open on a farm, on a thread of its own. A dropped connection is resumed where it
 * left off; if the farm has forgotten the run, as after a restart, the run is opened anew.
 */
final class FarmSession {
  /** How long the farm may be out of reach before its blocks are taken back. */
  private static final Duration RESUME_PATIENCE = Duration.ofSeconds(5);

  static final Duration RETRY = Duration.ofMillis(300);

  /** A farm that forgets a run this often is not restarting, but losing its files. */
  private static final int MAX_OPENINGS = 10;

  sealed interface News {}

  /** The farm has the files. Its first update gives its capacity. */
  record Opened(Outbox outbox) implements News {}

  record Heard(Api.Update update) implements News {}

  /** Nothing more will be heard of the blocks that are out. */
  record Lost(String reason, boolean forGood) implements News {}

  private final FarmApi api;
  private final VerdictRelay verdicts;
  private final Supplier<RunFiles> packing;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private volatile @Nullable Outbox current;
  private int openings;
  private long heardAt;

  FarmSession(FarmApi api, VerdictRelay verdicts, Supplier<RunFiles> packing) {
    this.verdicts = verdicts;
    this.api = api;
    this.packing = packing;
  }

  void start(Consumer<News> listener) {
    Thread.ofPlatform().daemon().name("troupe-farm").start(() -> attend(listener));
  }

  /** Completes once the farm has been told, or cannot be. */
  CompletableFuture<?> close() {
    closed.complete(true);
    Outbox outbox = current;
    return outbox == null ? closed : outbox.close();
  }

  private void attend(Consumer<News> listener) {
    try {
      RunFiles runFiles = packing.get();
      while (!closed.isDone() && attendOnce(runFiles, listener)) {
        pause();
      }
    } catch (RuntimeException e) {
      String reason =
          e instanceof ToolError || e instanceof Refusal ? e.getMessage() : e.toString();
      listener.accept(new Lost("the project cannot go to the farm: " + reason, true));
    }
  }

  /** Returns whether to try again. */
  private boolean attendOnce(RunFiles runFiles, Consumer<News> listener) {
    var outbox = new Outbox(api, UUID.randomUUID().toString(), verdicts::summary);
    try {
      var missing = new LinkedHashSet<>(api.open(outbox.run(), runFiles.manifest()));
      openings++;
      current = outbox;
      while (!missing.isEmpty() && !closed.isDone()) {
        Api.Blobs batch = Api.Blobs.batch(missing, runFiles::blob);
        api.upload(outbox.run(), batch);
        missing.removeAll(batch.blobs().keySet());
      }
      verdicts.sendTo(outbox::add);
      listener.accept(new Opened(outbox));
      follow(outbox, runFiles, listener);
      return false;
    } catch (IOException | Refusal e) {
      boolean forGood = FarmApi.isFinal(e) || openings >= MAX_OPENINGS;
      listener.accept(new Lost(api.explain(e), forGood));
      return !forGood;
    } finally {
      if (outbox.equals(current)) {
        var _ = outbox.close();
      }
    }
  }

  /** Returns when the session is closed. */
  private void follow(Outbox outbox, RunFiles runFiles, Consumer<News> listener)
      throws IOException {
    outbox.start();
    heardAt = System.nanoTime();
    while (!closed.isDone()) {
      try {
        api.follow(
            outbox.run(),
            outbox.received(),
            update -> {
              heardAt = System.nanoTime();
              outbox.requireWorking();
              if (update != null && outbox.receive(update.sequence())) {
                listener.accept(new Heard(runFiles.vet(update)));
              }
            });
      } catch (IOException e) {
        if (System.nanoTime() - heardAt > RESUME_PATIENCE.toNanos()) {
          throw e;
        }
        pause();
      }
    }
  }

  private void pause() {
    closed.copy().completeOnTimeout(false, RETRY.toMillis(), TimeUnit.MILLISECONDS).join();
  }
}
