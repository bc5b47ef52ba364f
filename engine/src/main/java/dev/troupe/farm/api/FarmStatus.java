package dev.troupe.farm.api;

import java.util.List;

/**
 * A farm at one moment. Times are milliseconds since 1970, on the coordinator's clock.
 *
 * @param timeline the latest blocks, oldest first
 */
public record FarmStatus(
    String version, long now, List<Node> nodes, List<Run> runs, Store store, List<Span> timeline) {
  public record Node(
      String name,
      String address,
      int slots,
      int busy,
      List<String> backends,
      List<String> labels) {}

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
   * @param outcome {@code running}, {@code passed}, {@code failed} or {@code lost}
   */
  public record Span(
      String worker, String run, String label, long began, long ended, String outcome) {}
}
