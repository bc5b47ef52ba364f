package dev.troupe.farm.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.farm.api.FarmStatus.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunTimelineTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 7, 64})
  void aLongRunStaysSmallAndKeepsEveryFailureInPlace(int slots) {
    var random = new Random(slots);
    var timeline = new RunTimeline();
    var failures = new ArrayList<Span>();
    for (int block = 0; block < 50_000; block++) {
      String outcome = block == 0 || random.nextInt(2000) == 0 ? "failed" : "passed";
      var span =
          new Span("n/" + random.nextInt(slots), "r", "a", block * 3L, block * 3L + 2, outcome, 1);
      timeline.add(span);
      if (outcome.equals("failed")) {
        failures.add(span);
      }
    }
    List<Span> spans = timeline.spans();
    assertThat(spans).hasSizeLessThanOrEqualTo(RunTimeline.MAX_SPANS);
    assertThat(spans.stream().mapToInt(Span::blocks).sum()).isEqualTo(50_000);
    for (Span failure : failures) {
      assertThat(spans)
          .anyMatch(
              span ->
                  span.outcome().equals("failed")
                      && span.worker().equals(failure.worker())
                      && span.began() <= failure.began()
                      && span.ended() >= failure.ended());
    }
  }
}
