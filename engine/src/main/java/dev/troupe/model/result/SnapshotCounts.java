package dev.troupe.model.result;

/** What became of a run's snapshots. Obsolete ones are stored but were not taken. */
public record SnapshotCounts(
    int passed, int failed, int written, int updated, int obsolete, int removed) {
  public static final SnapshotCounts NONE = new SnapshotCounts(0, 0, 0, 0, 0, 0);

  public SnapshotCounts plus(SnapshotCounts other) {
    return new SnapshotCounts(
        passed + other.passed,
        failed + other.failed,
        written + other.written,
        updated + other.updated,
        obsolete + other.obsolete,
        removed + other.removed);
  }

  public int total() {
    return passed + failed + written + updated;
  }
}
