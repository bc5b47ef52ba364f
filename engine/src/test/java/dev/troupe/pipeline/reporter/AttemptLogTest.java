package dev.troupe.pipeline.reporter;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.TestResult;
import dev.troupe.pipeline.supervisor.Tickets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AttemptLogTest {
  private static final Recipe RECIPE = Tickets.of(1, 0).block().recipe();
  private static final Block BLOCK =
      new Block(
          1,
          "a",
          RECIPE,
          List.of(Target.whole("a.luau"), Target.whole("b.luau")),
          new Block.Placement(Set.of(), null, 0, 0));
  private static final List<Event> WHOLE =
      List.of(
          new Event.SpecStarted("a.luau"),
          new Event.Declared(1, 0, false, "one", 1, Map.of()),
          new Event.Declared(2, 0, false, "two", 2, Map.of()),
          new Event.TestStarted(1, 5000),
          new Event.TestPassed(1, 1),
          new Event.TestStarted(2, 5000),
          new Event.TestPassed(2, 1),
          new Event.SpecStarted("b.luau"),
          new Event.Done());

  private static BlockResult close(List<Event> events, Ending ending) {
    var log = new AttemptLog(BLOCK, 1, new RunListener() {}, new MissingPackages());
    events.forEach(event -> log.accept(event, 0));
    return log.close(ending, 0);
  }

  @Test
  void aBlockThatIsCutShortAnywhereHasNotPassed() {
    assertThat(close(WHOLE, Ending.FINISHED).hasFailure()).isFalse();
    for (int length = 0; length < WHOLE.size(); length++) {
      for (Ending ending :
          List.of(Ending.FINISHED, Ending.crashed("gone"), Ending.timedOut("late"))) {
        assertThat(close(WHOLE.subList(0, length), ending).hasFailure())
            .as("%d events, then %s", length, ending)
            .isTrue();
      }
    }
  }

  @Test
  void aCrashBlamesTheRunningTestAndErrsWhatWasNotReached() {
    assertThat(close(WHOLE.subList(0, 4), Ending.crashed("gone")).tests())
        .extracting(
            result -> result.test().spec(),
            result -> result.test().name(),
            result -> requireNonNull(result.failure()).message().substring(0, 4))
        .containsExactly(
            tuple("a.luau", "one", "gone"),
            tuple("a.luau", "two", "this"),
            tuple("b.luau", "(load)", "this"));
  }

  @Test
  void aTestThatIsDeclaredAndNeverReportedFails() {
    var events = new ArrayList<>(WHOLE);
    events.subList(5, 7).clear();
    assertThat(close(events, Ending.FINISHED).tests())
        .extracting(TestResult::passed)
        .containsExactly(true, false);
  }

  @Test
  void aSnapshotThatComesAfterItsVerdictFailsTheSpec() {
    var events = new ArrayList<>(WHOLE);
    events.add(5, new Event.SnapshotTaken(1, "one 1", "text", 0));
    assertThat(close(events, Ending.FINISHED).hasFailure()).isTrue();
  }
}
