package dev.troupe.farm.api;

import java.util.List;
import java.util.Map;

/**
 * A farm at one moment. Times are milliseconds since 1970, on the coordinator's clock.
 *
 * @param lost nodes that vanished lately and have not come back
 * @param recent finished runs, newest first
 * @param timeline the latest blocks, oldest first
 */
public record FarmStatus(
    String version,
    long now,
    List<Node> nodes,
    List<LostNode> lost,
    List<Run> runs,
    List<FinishedRun> recent,
    Store store,
    List<Span> timeline) {
  public record Node(
      String name,
      String address,
      int slots,
      int busy,
      List<String> backends,
      List<String> labels) {}

  public record LostNode(String name, String address, long since, String reason) {}

  /** The head of a {@link RunRecord}. */
  public record FinishedRun(
      String id,
      String project,
      String holder,
      long began,
      long ended,
      String verdict,
      Map<String, Integer> counts) {}

  /**
   * A run, as far as its client has sent it.
   *
   * @param holder names the client's token
   */
  public record Run(
      String id, String project, String holder, long began, int queued, int running, int ended) {}

  /** {@code receivedBlobs} and {@code receivedBytes} count from the coordinator's start. */
  public record Store(long bytes, long limit, long receivedBlobs, long receivedBytes) {}

  /**
   * One attempt of a block on one slot.
   *
   * @param outcome {@code starting}, {@code running} or {@code lost}; {@code ended} until the
   *     client has judged it, and then the word of an {@link AttemptVerdict.Outcome}
   * @param blocks above 1 where a long run's neighbours were joined; the label is then the first's
   */
  public record Span(
      String worker, String run, String label, long began, long ended, String outcome, int blocks) {
    public Span as(String other) {
      return new Span(worker, run, label, began, ended, other, blocks);
    }
  }
}
