package dev.troupe.farm.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.farm.api.AttemptVerdict;
import dev.troupe.farm.api.FarmStatus.Span;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.Tickets;
import dev.troupe.pipeline.supervisor.WorkerSupervisor;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class FarmActivityTest {
  private final AtomicLong clock = new AtomicLong();
  private final FarmActivity activity = new FarmActivity(new Metrics(), clock::get);

  FarmActivityTest() {
    activity.opened("r");
    activity.granted(
        "n",
        new Lease(1, "r", "n/1", List.of(Tickets.of(1, 0), Tickets.of(2, 0), Tickets.of(3, 0))));
  }

  @Test
  void startUpIsNoBlocksTimeAndAVerdictIsTheClients() {
    clock.set(500);
    assertThat(describe(activity.timelineOf("r"))).containsExactly("starting 0-500");

    clock.set(1000);
    report(ended(1, 30), ended(2, 20));
    assertThat(describe(activity.timelineOf("r")))
        .containsExactly("starting 0-950", "ended 950-980", "ended 980-1000", "running 1000-1000");

    activity.judged(
        "r",
        List.of(
            new AttemptVerdict(1, 1, AttemptVerdict.Outcome.FAILED),
            new AttemptVerdict(2, 7, AttemptVerdict.Outcome.PASSED)));
    clock.set(1200);
    assertThat(describe(activity.closed("r")))
        .containsExactly("starting 0-950", "failed 950-980", "ended 980-1000", "lost 1000-1200");
  }

  @Test
  void aNodeMayStillReportOnARunThatHasClosed() {
    var _ = activity.closed("r");
    report(ended(1, 0));
    activity.released("n/1");
    assertThat(describe(activity.timeline())).containsExactly("lost 0-0");
  }

  private void report(Progress... stretches) {
    activity.reported("n/1", new WorkerSupervisor.Report(1, List.of(stretches), List.of()));
  }

  private static Progress ended(int block, long ms) {
    return new Progress(block, 1, 0, List.of(), Ending.FINISHED, ms * 1000);
  }

  private static List<String> describe(List<Span> spans) {
    return spans.stream().map(it -> it.outcome() + " " + it.began() + "-" + it.ended()).toList();
  }
}
