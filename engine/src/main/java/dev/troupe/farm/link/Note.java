package dev.troupe.farm.link;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import dev.troupe.farm.api.ApiJson;
import dev.troupe.supervisor.Lease;
import dev.troupe.supervisor.WorkerSupervisor;

/** The supervisor's protocol, with a slot's number in place of each worker's address. */
@JsonSubTypes({
  @JsonSubTypes.Type(Note.Pulse.class),
  @JsonSubTypes.Type(Note.Ready.class),
  @JsonSubTypes.Type(Note.Report.class),
  @JsonSubTypes.Type(Note.Leave.class),
  @JsonSubTypes.Type(Note.Grant.class),
  @JsonSubTypes.Type(Note.Revoke.class),
  @JsonSubTypes.Type(Note.Forget.class)
})
public sealed interface Note extends ApiJson.Tagged {
  /** Sent both ways every second, so that losing the last note shows as a gap too. */
  record Pulse() implements Note {}

  record Ready(int slot) implements Note {}

  record Report(WorkerSupervisor.Report report) implements Note {}

  record Leave(int slot) implements Note {}

  record Grant(int slot, Lease lease) implements Note {}

  record Revoke(long lease) implements Note {}

  /** A run is over, so what the node keeps for it can go. */
  record Forget(String run) implements Note {}
}
