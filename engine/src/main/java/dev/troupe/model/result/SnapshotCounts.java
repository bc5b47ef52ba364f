package dev.troupe.model.result;

/** What became of a run's snapshots. Obsolete ones are stored but were not taken. */
public record SnapshotCounts(
    int passed, int failed, int written, int updated, int obsolete, int removed) {
  public static final SnapshotCounts NONE = new SnapshotCounts(0, 0, 0, 0, 0, 0);

  public int total() {
    return passed + failed + written + updated;
  }
}
