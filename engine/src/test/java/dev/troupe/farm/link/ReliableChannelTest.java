package dev.troupe.farm.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.Tickets;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ReliableChannelTest {
  private final List<ClusterMessage.Piece> wire = new ArrayList<>();
  private final ReliableChannel sender = new ReliableChannel(wire::add);
  private final ReliableChannel receiver = new ReliableChannel(_ -> {});

  @Test
  void everyKindOfNoteArrivesOnceEvenIfItsPiecesComeTwice() throws ReliableChannel.Broken {
    var large =
        new Progress(
            1,
            1,
            0,
            List.of(new Event.Printed("é".repeat(ReliableChannel.PIECE_BYTES))),
            Ending.FINISHED,
            5);
    List<NodeMessage> notes =
        List.of(
            new NodeMessage.Pulse(),
            new NodeMessage.Ready(1),
            new NodeMessage.Report(new WorkerSupervisor.Report(3, List.of(large), List.of(2))),
            new NodeMessage.Leave(1),
            new NodeMessage.Grant(1, new Lease(3, "run", "node/1", List.of(Tickets.of(1, 0)))),
            new NodeMessage.Revoke(3),
            new NodeMessage.Forget("run"));
    assertThat(notes).hasSameSizeAs(NodeMessage.class.getPermittedSubclasses());
    notes.forEach(sender::send);

    var received = new ArrayList<NodeMessage>();
    for (ClusterMessage.Piece piece : wire) {
      assertThat(piece.bytes()).hasSizeLessThanOrEqualTo(ReliableChannel.PIECE_BYTES);
      Optional.ofNullable(receiver.receive(piece)).ifPresent(received::add);
      assertThat(receiver.receive(piece)).isNull();
    }
    assertThat(received).isEqualTo(notes);
  }

  @Test
  void theNextPulseShowsThatANoteWasLost() throws ReliableChannel.Broken {
    sender.send(new NodeMessage.Ready(1));
    sender.pulse();
    assertThatThrownBy(() -> receiver.receive(wire.getLast())).hasMessage("a message went missing");
  }

  @Test
  void silenceBreaksTheLine() {
    assertThatThrownBy(
            () -> {
              for (int pulse = 0; pulse < 60; pulse++) {
                sender.pulse();
              }
            })
        .hasMessage("the other end fell silent");
  }
}
