package dev.troupe.farm.coordinator;

import dev.troupe.farm.api.AttemptVerdict;
import dev.troupe.farm.api.FarmStatus.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What each slot did for one run, from its first block to its last. A long run is kept small by
 * joining neighbours of the same outcome, so that no failure is ever dropped or painted over.
 */
final class RunTimeline {
  static final int MAX_SPANS = 2000;

  /** Past this, the oldest attempt stops waiting for its client's verdict. */
  private static final int MAX_UNJUDGED = 50_000;

  private record AttemptId(int block, int attempt) {}

  private record Neighbourhood(String worker, String outcome, long period) {}

  private final LinkedHashMap<AttemptId, Span> unjudged = new LinkedHashMap<>();
  private List<Span> settled = new ArrayList<>();
  private int joinAt = MAX_SPANS;
  private long periodMs = 1;

  /** Adds a span whose outcome is final. */
  void add(Span span) {
    settled.add(span);
    if (settled.size() > joinAt) {
      join();
    }
  }

  /** Adds an attempt that has ended, and that its client has yet to judge. */
  void await(int block, int attempt, Span span) {
    unjudged.put(new AttemptId(block, attempt), span);
    if (unjudged.size() > MAX_UNJUDGED) {
      add(unjudged.pollFirstEntry().getValue());
    }
  }

  /** Returns the attempt's span, or null if it did not run on this farm. */
  @Nullable Span judge(AttemptVerdict verdict) {
    Span ended = unjudged.remove(new AttemptId(verdict.block(), verdict.attempt()));
    if (ended == null) {
      return null;
    }
    Span judged = ended.as(verdict.outcome().word());
    add(judged);
    return judged;
  }

  List<Span> unjudged() {
    return List.copyOf(unjudged.values());
  }

  /** The client will judge no more. */
  void close() {
    unjudged.values().forEach(this::add);
    unjudged.clear();
  }

  List<Span> spans() {
    var all = new ArrayList<>(settled);
    all.addAll(unjudged.values());
    all.sort(Comparator.comparingLong(Span::began));
    return all;
  }

  private void join() {
    long first = settled.stream().mapToLong(Span::began).min().orElseThrow();
    long length = settled.stream().mapToLong(Span::began).max().orElseThrow() - first;
    while (true) {
      Map<Neighbourhood, Span> joined = new LinkedHashMap<>();
      for (Span span : settled) {
        joined.merge(
            new Neighbourhood(span.worker(), span.outcome(), (span.began() - first) / periodMs),
            span,
            RunTimeline::joined);
      }
      settled = new ArrayList<>(joined.values());
      if (settled.size() <= MAX_SPANS / 2 || periodMs > length) {
        break;
      }
      periodMs *= 2;
    }
    // A farm of very many slots needs more spans than the limit, however they are joined.
    joinAt = Math.max(MAX_SPANS, 2 * settled.size());
  }

  private static Span joined(Span one, Span other) {
    return new Span(
        one.worker(),
        one.run(),
        one.label(),
        Math.min(one.began(), other.began()),
        Math.max(one.ended(), other.ended()),
        one.outcome(),
        one.blocks() + other.blocks());
  }
}
