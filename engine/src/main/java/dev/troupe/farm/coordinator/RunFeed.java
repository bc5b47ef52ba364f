package dev.troupe.farm.coordinator;

import akka.util.ByteString;
import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.ApiJson;
import dev.troupe.farm.api.Refusal;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Ticket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run's traffic with its client: the blocks that are out, and the updates that the client may
 * not have yet. Times are nanoseconds. Thread-safe.
 */
final class RunFeed {
  private static final long MAX_UNREAD_BYTES = 256L << 20;
  private static final int MAX_OPEN_BLOCKS = 100_000;
  private static final ByteString NEWLINE = ByteString.fromString("\n");

  /** The lines up to and including the update {@code last}. */
  record Lines(long last, ByteString text) {}

  private final TreeMap<Long, ByteString> unread = new TreeMap<>();
  private final Map<Integer, Long> submittedAt = new HashMap<>();
  private CompletableFuture<Boolean> news = new CompletableFuture<>();
  private long unreadBytes;
  private long lastUpdate;
  private long lastSubmission;
  private long heardAt;
  private int ended;
  private boolean isClosed;

  RunFeed(long now) {
    heardAt = now;
  }

  synchronized void touch(long now) {
    heardAt = now;
  }

  /** Returns the tickets that are new, or throws a {@link Refusal}. */
  synchronized List<Ticket> accept(Api.Submission submission, long now) {
    while (!unread.isEmpty() && unread.firstKey() <= submission.received()) {
      unreadBytes -= unread.pollFirstEntry().getValue().size();
    }
    if (submission.sequence() <= lastSubmission) {
      return List.of();
    } else if (submittedAt.size() + submission.tickets().size() > MAX_OPEN_BLOCKS) {
      throw new Refusal(Refusal.TOO_LARGE, "a run may have at most 100,000 blocks out at once");
    }
    var fresh = new HashMap<Integer, Long>();
    for (Ticket ticket : submission.tickets()) {
      if (!isWhole(ticket.block())) {
        throw new Refusal(
            Refusal.MALFORMED,
            "a block lacks its label, recipe or placement, or does not need its own backend");
      } else if (submittedAt.containsKey(ticket.block().id())
          || fresh.put(ticket.block().id(), now) != null) {
        throw new Refusal(Refusal.MALFORMED, "block " + ticket.block().id() + " is out already");
      }
    }
    submittedAt.putAll(fresh);
    lastSubmission = submission.sequence();
    return submission.tickets();
  }

  synchronized void publish(
      Api.@Nullable Capacity capacity, @Nullable String trouble, List<Progress> progress) {
    for (Progress stretch : progress) {
      if (stretch.ending() != null) {
        submittedAt.remove(stretch.block());
        ended += stretch.ending().equals(Ending.CANCELLED) ? 0 : 1;
      }
    }
    ByteString line =
        ByteString.fromArrayUnsafe(
                ApiJson.write(new Api.Update(++lastUpdate, capacity, trouble, progress)))
            .concat(NEWLINE);
    unread.put(lastUpdate, line);
    unreadBytes += line.size();
    wake();
  }

  /**
   * Completes when there are later updates than {@code update}, or with none if the feed closes.
   */
  synchronized CompletableFuture<Optional<Lines>> after(long update) {
    if (isClosed) {
      return CompletableFuture.completedFuture(Optional.empty());
    } else if (update >= lastUpdate) {
      return news.thenComposeAsync(_ -> after(update));
    }
    ByteString text =
        unread.tailMap(update, false).values().stream()
            .reduce(ByteString.emptyByteString(), ByteString::concat);
    return CompletableFuture.completedFuture(Optional.of(new Lines(lastUpdate, text)));
  }

  /** Throws a {@link Refusal} unless every update after this one can still be given. */
  synchronized void requireResumable(long update) {
    if (update > lastUpdate || update < lastUpdate - unread.size()) {
      throw new Refusal(
          Refusal.MALFORMED,
          "after must be from " + (lastUpdate - unread.size()) + " to " + lastUpdate);
    }
  }

  synchronized Set<Integer> submittedBefore(long time) {
    return submittedAt.entrySet().stream()
        .filter(block -> block.getValue() - time < 0)
        .map(Map.Entry::getKey)
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Whether the client has been silent since {@code time}, or has stopped reading. */
  synchronized boolean isDeserted(long time) {
    return heardAt - time < 0 || unreadBytes > MAX_UNREAD_BYTES;
  }

  synchronized int open() {
    return submittedAt.size();
  }

  synchronized int ended() {
    return ended;
  }

  synchronized void close() {
    isClosed = true;
    wake();
  }

  private void wake() {
    news.complete(true);
    news = new CompletableFuture<>();
  }

  /** JSON can leave out anything, and the supervisor serves every run. */
  private static boolean isWhole(@Nullable Block block) {
    return block != null
        && Stream.of(block.label(), block.recipe(), block.placement()).allMatch(Objects::nonNull)
        && block.placement().needs().contains(String.valueOf(block.recipe().backend()));
  }
}
