package dev.troupe.farm.coordinator;

import akka.actor.typed.ActorRef;
import dev.troupe.cluster.Role;
import dev.troupe.cluster.Tokens;
import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.FarmStatus;
import dev.troupe.farm.api.Manifest;
import dev.troupe.farm.api.Refusal;
import dev.troupe.farm.api.RunRecord;
import dev.troupe.farm.api.RunSummary;
import dev.troupe.farm.store.BlobStore;
import dev.troupe.model.block.Ending;
import dev.troupe.model.result.Words;
import dev.troupe.pipeline.supervisor.Ticket;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import dev.troupe.project.files.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The open runs, and their files. Its methods block, and may throw a {@link Refusal}. Thread-safe.
 */
final class OpenRuns {
  private static final Logger LOG = LoggerFactory.getLogger(OpenRuns.class);
  private static final Duration CLIENT_SILENCE = Duration.ofSeconds(25);

  /**
   * A block that has waited this long goes back to its client. That knows whether its own cores are
   * free, and whether to give up on a block that no node can run.
   */
  private static final Duration QUEUE_PATIENCE = Duration.ofSeconds(2);

  /** {@code blobs} are those of the manifest, which are reserved in the store. */
  record Run(
      String id,
      Tokens.Holder holder,
      Manifest manifest,
      Set<String> blobs,
      RunFeed feed,
      long began) {
    String project() {
      return Paths.name(manifest.root());
    }

    RunRecord record(RunSummary summary, List<FarmStatus.Span> timeline) {
      return new RunRecord(
          id, project(), holder.name(), began, System.currentTimeMillis(), summary, timeline);
    }
  }

  private final ActorRef<CoordinatorGuardian.Command> hub;
  private final BlobStore store;
  private final NodeRegistry registry;
  private final RunArchive archive;
  private final int limit;
  private final Map<String, Run> open = new LinkedHashMap<>();
  private final AtomicLong receivedBlobs = new AtomicLong();
  private final AtomicLong receivedBytes = new AtomicLong();

  OpenRuns(
      ActorRef<CoordinatorGuardian.Command> hub,
      BlobStore store,
      NodeRegistry registry,
      RunArchive archive,
      int limit) {
    this.archive = archive;
    this.hub = hub;
    this.store = store;
    this.registry = registry;
    this.limit = limit;
  }

  /** Returns the blobs that the store lacks. */
  synchronized List<String> open(String id, Tokens.Holder holder, Manifest manifest) {
    if (!open.containsKey(id)) {
      if (open.size() >= limit) {
        throw new Refusal(
            Refusal.FULL, "it has its limit of " + Words.count(limit, "run") + " open");
      }
      Map<String, Integer> sizes = manifest.blobSizes();
      store.reserve(sizes);
      var feed = new RunFeed(System.nanoTime());
      open.put(id, new Run(id, holder, manifest, sizes.keySet(), feed, System.currentTimeMillis()));
      registry.activity().opened(id);
      registry.subscribe(id, feed);
      hub.tell(new CoordinatorGuardian.OpenRun(id, feed));
      LOG.info(
          "Run {} opened by {} with {}",
          id,
          holder.name(),
          Words.count(manifest.files().size(), "file"));
    }
    return of(id, holder).blobs.stream().filter(hash -> !store.has(hash)).toList();
  }

  /** A client sees only its own runs, and a node any. */
  synchronized Run of(String id, Tokens.Holder holder) {
    Run run = open.get(id);
    if (run == null || (holder.role() != Role.NODE && !run.holder.equals(holder))) {
      throw new Refusal(Refusal.NOT_FOUND, "it has no such run, or no longer");
    } else if (run.holder.equals(holder)) {
      run.feed.touch(System.nanoTime());
    }
    return run;
  }

  void upload(Run run, Api.Blobs blobs) {
    blobs
        .blobs()
        .forEach(
            (hash, content) -> {
              store.put(listed(run, hash), content);
              receivedBlobs.incrementAndGet();
              receivedBytes.addAndGet(content.length);
            });
  }

  Api.Blobs fetch(Run run, List<String> hashes) {
    return Api.Blobs.batch(
        hashes,
        hash -> {
          byte[] content = store.get(listed(run, hash));
          if (content == null) {
            // The client opens the run again, and is asked for all that this finds damaged.
            run.blobs.forEach(store::get);
            close(run, "the blob " + hash + " is missing or damaged");
            throw new Refusal(Refusal.NOT_FOUND, "one of the run's files is damaged in its store");
          }
          return content;
        });
  }

  void submit(Run run, Api.Submission submission) {
    List<Ticket> tickets = run.feed.accept(submission, System.nanoTime());
    registry.activity().judged(run.id, submission.verdicts());
    if (!tickets.isEmpty()) {
      hub.tell(new CoordinatorGuardian.Tell(new WorkerSupervisor.Submit(run.id, tickets)));
    }
  }

  void conclude(Run run, Api.Farewell farewell) {
    registry.activity().judged(run.id, farewell.verdicts());
    close(run, "its client is done", farewell.summary());
  }

  /** Closes a run whose verdict the farm will never learn. */
  void close(Run run, String reason) {
    var why = new RunSummary.Finding("The run was closed before its verdict came", "", reason);
    close(run, reason, RunSummary.without("unknown", List.of(why)));
  }

  synchronized RunRecord recordOf(String id) {
    Run run = open.get(id);
    return run == null
        ? archive.get(id)
        : run.record(RunSummary.without("running", List.of()), registry.activity().timelineOf(id));
  }

  private synchronized void close(Run run, String reason, RunSummary summary) {
    if (open.remove(run.id, run)) {
      run.feed.close();
      registry.unsubscribe(run.id);
      List<FarmStatus.Span> timeline = registry.activity().closed(run.id);
      hub.tell(new CoordinatorGuardian.CloseRun(run.id));
      archive.add(run.record(summary, timeline));
      store.release(run.blobs);
      LOG.info(
          "Run {} closed after {}: {}", run.id, Words.count(run.feed.ended(), "block"), reason);
    }
  }

  void closeUnlessHeldBy(List<Tokens.Holder> holders) {
    all().stream()
        .filter(run -> !holders.contains(run.holder))
        .forEach(run -> close(run, "its token was revoked"));
  }

  void closeAll() {
    all().forEach(run -> close(run, "the coordinator is stopping"));
  }

  /** Closes the runs whose clients have gone, and gives back the blocks that have waited. */
  void sweep(long now) {
    for (Run run : all()) {
      Set<Integer> stale = run.feed.submittedBefore(now - QUEUE_PATIENCE.toNanos());
      if (run.feed.isDeserted(now - CLIENT_SILENCE.toNanos())) {
        close(run, "its client has gone");
      } else if (!stale.isEmpty()) {
        hub.tell(
            new CoordinatorGuardian.Tell(
                new WorkerSupervisor.Abandon(
                    run.id, block -> stale.contains(block.id()), Ending.CANCELLED)));
      }
    }
  }

  synchronized FarmStatus status() {
    var runs = new ArrayList<FarmStatus.Run>();
    for (Run run : all()) {
      FarmActivity.Load load = registry.activity().loadOf(run.id);
      runs.add(
          new FarmStatus.Run(
              run.id,
              run.project(),
              run.holder.name(),
              run.began,
              Math.max(run.feed.open() - load.blocks(), 0),
              load.slots(),
              run.feed.ended()));
    }
    return new FarmStatus(
        Api.VERSION,
        System.currentTimeMillis(),
        registry.nodes(),
        registry.lost(),
        runs,
        archive.recent(),
        new FarmStatus.Store(store.used(), store.limit(), receivedBlobs.get(), receivedBytes.get()),
        registry.activity().timeline());
  }

  private synchronized List<Run> all() {
    return List.copyOf(open.values());
  }

  private static String listed(Run run, String hash) {
    if (!run.blobs.contains(hash)) {
      throw new Refusal(Refusal.MALFORMED, "a blob is not in the run's manifest");
    }
    return hash;
  }
}
