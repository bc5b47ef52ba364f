package dev.troupe.pipeline.supervisor;

import java.util.List;

/** A worker's renewable claim on blocks of one run and backend, to be run in order. */
public record Lease(long id, String run, String worker, List<Ticket> tickets) {
  public Lease {
    tickets = List.copyOf(tickets);
  }
}
