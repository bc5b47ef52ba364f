package dev.troupe.worker;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.troupe.block.Ending;
import dev.troupe.block.Event;
import dev.troupe.block.Progress;
import dev.troupe.files.Workspace;
import dev.troupe.supervisor.Lease;
import dev.troupe.supervisor.Tickets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class ShiftTest {
  private final Shift shift =
      new Shift(
          new Lease(1, "run", "worker", List.of(Tickets.of(1, 0), Tickets.of(2, 0))),
          () -> new Workspace(Path.of(""), Map.of(), false));

  @Test
  void noBlockStartsAfterOneThatHadToBeStopped() {
    Attempt attempt = requireNonNull(shift.next());
    attempt.onStop(Duration.ZERO, () -> {});
    attempt.emit(new Event.StepStarted("load", 1));
    while (!shift.enforceDeadlines()) {
      LockSupport.parkNanos(1_000_000);
    }
    assertThat(shift.next()).isNull();
    var report = shift.drain(false);
    assertThat(report.handedBack()).containsExactly(2);
    assertThat(report.progress())
        .map(Progress::ending)
        .containsExactly(Ending.timedOut("test timed out after 1ms"));
  }

  @Test
  void aWorkerThatFailsAccountsForEveryBlock() {
    var _ = shift.next();
    Ending broken = Ending.broken("it threw");
    assertThat(shift.close(broken, true).progress())
        .extracting(Progress::block, Progress::ending)
        .containsExactlyInAnyOrder(tuple(1, broken), tuple(2, broken));
  }
}
