package dev.troupe.farm.link;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import dev.troupe.farm.api.ApiJson;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;

/** The supervisor's protocol, with a slot's number in place of each worker's address. */
@JsonSubTypes({
  @JsonSubTypes.Type(NodeMessage.Pulse.class),
  @JsonSubTypes.Type(NodeMessage.Ready.class),
  @JsonSubTypes.Type(NodeMessage.Report.class),
  @JsonSubTypes.Type(NodeMessage.Leave.class),
  @JsonSubTypes.Type(NodeMessage.Grant.class),
  @JsonSubTypes.Type(NodeMessage.Revoke.class),
  @JsonSubTypes.Type(NodeMessage.Forget.class)
})
public sealed interface NodeMessage extends ApiJson.Tagged {
  /** Sent both ways every second, so that losing the last note shows as a gap too. */
  record Pulse() implements NodeMessage {}

  record Ready(int slot) implements NodeMessage {}

  record Report(WorkerSupervisor.Report report) implements NodeMessage {}

  record Leave(int slot) implements NodeMessage {}

  record Grant(int slot, Lease lease) implements NodeMessage {}

  record Revoke(long lease) implements NodeMessage {}

  /** A run is over, so what the node keeps for it can go. */
  record Forget(String run) implements NodeMessage {}
}
