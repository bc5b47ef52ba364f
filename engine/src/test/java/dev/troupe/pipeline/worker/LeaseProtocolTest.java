package dev.troupe.pipeline.worker;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import akka.actor.testkit.typed.javadsl.ActorTestKit;
import akka.actor.testkit.typed.javadsl.TestProbe;
import akka.actor.typed.ActorRef;
import com.typesafe.config.ConfigFactory;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.Offer;
import dev.troupe.pipeline.supervisor.Tickets;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import dev.troupe.pipeline.supervisor.WorkerSupervisor.Close;
import dev.troupe.pipeline.supervisor.WorkerSupervisor.Delivery;
import dev.troupe.pipeline.supervisor.WorkerSupervisor.Dismiss;
import dev.troupe.pipeline.supervisor.WorkerSupervisor.Grant;
import dev.troupe.pipeline.supervisor.WorkerSupervisor.Order;
import dev.troupe.pipeline.supervisor.WorkerSupervisor.Ready;
import dev.troupe.pipeline.supervisor.WorkerSupervisor.Report;
import dev.troupe.pipeline.supervisor.WorkerSupervisor.Revoke;
import dev.troupe.project.files.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** What the supervisor, a worker's actor and a reporter say to each other. */
class LeaseProtocolTest {
  private static final ActorTestKit KIT =
      ActorTestKit.create(
          ConfigFactory.parseString("akka.actor.testkit.typed.single-expect-default = 30s"));

  private final ActorRef<WorkerSupervisor.Command> supervisor =
      KIT.spawn(WorkerSupervisor.create());
  private final TestProbe<Delivery> reporter = KIT.createTestProbe();
  private final TestProbe<Order> worker = KIT.createTestProbe();
  private final TestProbe<String> closed = KIT.createTestProbe();

  @AfterAll
  static void stopActors() {
    KIT.shutdownTestKit();
  }

  @Test
  void aWorkersReportReachesTheReporter() {
    Lease lease = lease(offer("one"));
    Progress ended = lease.tickets().getFirst().ended(0, Ending.broken("no luck"));
    supervisor.tell(new Report(lease.id(), List.of(ended), List.of()));
    assertThat(awaitEnding()).isEqualTo(ended.ending());
  }

  @Test
  void closingARunRevokesItsLeasesAndThenDismissesItsWorkers() {
    Lease lease = lease(offer("one"));
    supervisor.tell(new Close("run"));
    worker.expectMessage(new Revoke(lease.id()));
    worker.expectMessage(new Dismiss());
    assertThat(awaitEnding()).isEqualTo(Ending.CANCELLED);
  }

  @Test
  void aSilentWorkerLosesItsBlockToAnother() {
    Lease lost = lease(new Offer("silent", Set.of("native"), "run", 0, 1, Duration.ofMillis(1)));
    TestProbe<Order> other = KIT.createTestProbe();
    supervisor.tell(new Ready(offer("other"), other.ref()));
    worker.expectMessage(new Revoke(lost.id()));
    assertThat(other.expectMessageClass(Grant.class).lease().tickets().getFirst().block())
        .isEqualTo(lost.tickets().getFirst().block());
  }

  @Test
  void aWorkerHiredAfterItsRunIsDismissedAndClosed() {
    var actor = hire(_ -> {});
    closed.expectMessage("closed");
    closed.expectTerminated(actor);
  }

  @Test
  void anErrorInAWorkerBreaksItsBlockAndItAsksForMore() {
    submit();
    var _ =
        hire(
            leased -> {
              requireNonNull(leased.next());
              throw new StackOverflowError("too deep");
            });
    assertThat(awaitEnding().detail()).contains("StackOverflowError: too deep");

    supervisor.tell(new WorkerSupervisor.Submit("run", List.of(Tickets.of(2, 0))));
    assertThat(awaitEnding().detail()).contains("too deep");
  }

  @Test
  void aRetiredWorkerIsClosed() {
    supervisor.tell(new WorkerSupervisor.Open("run", 1, reporter.ref()));
    hire(_ -> {}).tell(new WorkerActor.Retire());
    closed.expectMessage("closed");
  }

  private static Offer offer(String name) {
    return new Offer(name, Set.of("native"), "run", 0, 1, Duration.ofHours(1));
  }

  private void submit() {
    supervisor.tell(new WorkerSupervisor.Open("run", 1, reporter.ref()));
    supervisor.tell(new WorkerSupervisor.Submit("run", List.of(Tickets.of(1, 0))));
  }

  private Lease lease(Offer offer) {
    submit();
    supervisor.tell(new Ready(offer, worker.ref()));
    return worker.expectMessageClass(Grant.class).lease();
  }

  private Ending awaitEnding() {
    Ending ending = reporter.receiveMessage().progress().getLast().ending();
    return ending == null ? awaitEnding() : ending;
  }

  private ActorRef<WorkerActor.Command> hire(Consumer<LeasedBlocks> work) {
    var post =
        new WorkerActor.Post(
            supervisor,
            _ -> new Workspace(Path.of("").toAbsolutePath(), Map.of(), false),
            WorkerActor.threads());
    return KIT.spawn(
        WorkerActor.create(
            post,
            offer("hired"),
            new Worker() {
              @Override
              public void work(LeasedBlocks leased) {
                work.accept(leased);
              }

              @Override
              public void close() {
                closed.ref().tell("closed");
              }
            }));
  }
}
