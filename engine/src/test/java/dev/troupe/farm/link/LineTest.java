package dev.troupe.farm.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.block.Ending;
import dev.troupe.block.Event;
import dev.troupe.block.Progress;
import dev.troupe.supervisor.Lease;
import dev.troupe.supervisor.Tickets;
import dev.troupe.supervisor.WorkerSupervisor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LineTest {
  private final List<Remote.Piece> wire = new ArrayList<>();
  private final Line sender = new Line(wire::add);
  private final Line receiver = new Line(_ -> {});

  @Test
  void everyKindOfNoteArrivesOnceEvenIfItsPiecesComeTwice() throws Line.Broken {
    var large =
        new Progress(
            1, 1, 0, List.of(new Event.Printed("é".repeat(Line.PIECE_BYTES))), Ending.FINISHED, 5);
    List<Note> notes =
        List.of(
            new Note.Pulse(),
            new Note.Ready(1),
            new Note.Report(new WorkerSupervisor.Report(3, List.of(large), List.of(2))),
            new Note.Leave(1),
            new Note.Grant(1, new Lease(3, "run", "node/1", List.of(Tickets.of(1, 0)))),
            new Note.Revoke(3),
            new Note.Forget("run"));
    assertThat(notes).hasSameSizeAs(Note.class.getPermittedSubclasses());
    notes.forEach(sender::send);

    var received = new ArrayList<Note>();
    for (Remote.Piece piece : wire) {
      assertThat(piece.bytes()).hasSizeLessThanOrEqualTo(Line.PIECE_BYTES);
      Optional.ofNullable(receiver.receive(piece)).ifPresent(received::add);
      assertThat(receiver.receive(piece)).isNull();
    }
    assertThat(received).isEqualTo(notes);
  }

  @Test
  void theNextPulseShowsThatANoteWasLost() throws Line.Broken {
    sender.send(new Note.Ready(1));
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
