package dev.troupe.pipeline.worker;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Mutation;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.Ticket;
import dev.troupe.pipeline.supervisor.Tickets;
import dev.troupe.project.files.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class LeasedBlocksTest {
  private final LeasedBlocks leased =
      new LeasedBlocks(
          new Lease(1, "run", "worker", List.of(Tickets.of(1, 0), Tickets.of(2, 0))),
          () -> new Workspace(Path.of(""), Map.of(), false));

  @Test
  void noBlockStartsAfterOneThatHadToBeStopped() {
    Attempt attempt = requireNonNull(leased.next());
    attempt.onStop(Duration.ZERO, () -> {});
    attempt.emit(new Event.StepStarted("load", 1));
    while (!leased.enforceDeadlines()) {
      LockSupport.parkNanos(1_000_000);
    }
    assertThat(leased.next()).isNull();
    var report = leased.drain(false);
    assertThat(report.handedBack()).containsExactly(2);
    assertThat(report.progress())
        .map(Progress::ending)
        .containsExactly(Ending.timedOut("test timed out after 1ms"));
  }

  @Test
  void aWorkerThatFailsAccountsForEveryBlock() {
    var _ = leased.next();
    Ending broken = Ending.broken("it threw");
    assertThat(leased.close(broken, true).progress())
        .extracting(Progress::block, Progress::ending)
        .containsExactlyInAnyOrder(tuple(1, broken), tuple(2, broken));
  }

  @Test
  void aMutantIsNotChargedWithTheTimeThatItWaitsForAProcessor() {
    Block plain = Tickets.of(1, 0).block();
    var mutant =
        new Block(
            1,
            plain.label(),
            plain.recipe(),
            plain.targets(),
            plain.placement(),
            null,
            new Mutation("a.luau", 0, 1, "", 1));
    var mutants =
        new LeasedBlocks(
            new Lease(1, "run", "worker", List.of(new Ticket(mutant, 1))),
            () -> new Workspace(Path.of(""), Map.of(), false));
    Attempt attempt = requireNonNull(mutants.next());
    attempt.timeMutantBy(() -> 0);
    while (attempt.elapsedMicros() < 5000) {
      LockSupport.parkNanos(1_000_000);
    }
    assertThat(mutants.enforceDeadlines()).isFalse();
    attempt.timeMutantBy(() -> 5000);
    assertThat(mutants.enforceDeadlines()).isTrue();
  }
}
