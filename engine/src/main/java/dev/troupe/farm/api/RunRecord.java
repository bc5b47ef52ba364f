package dev.troupe.farm.api;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * All that a farm shows of one run. Times are milliseconds since 1970.
 *
 * @param holder names the client's token
 * @param ended the present, if the run is open
 */
public record RunRecord(
    String id,
    String project,
    String holder,
    long began,
    long ended,
    RunSummary summary,
    List<FarmStatus.Span> timeline) {
  public RunRecord {
    requireNonNull(id);
    requireNonNull(summary);
    timeline = List.copyOf(timeline);
  }

  public FarmStatus.FinishedRun inBrief() {
    return new FarmStatus.FinishedRun(
        id, project, holder, began, ended, summary.verdict(), summary.counts());
  }
}
