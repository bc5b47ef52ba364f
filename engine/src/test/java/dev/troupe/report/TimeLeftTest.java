package dev.troupe.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class TimeLeftTest {
  @Test
  void theEstimateFollowsThePaceSoFar() {
    assertThat(TimeLeft.describe(0, 40, "mutant", Duration.ofSeconds(5)))
        .isEqualTo("0 of 40 mutants");
    assertThat(TimeLeft.describe(10, 40, "mutant", Duration.ofMillis(4900)))
        .isEqualTo("10 of 40 mutants, about 15 s left");
    assertThat(TimeLeft.describe(10, 40, "mutant", Duration.ofMinutes(1)))
        .endsWith("about 3 min left");
  }
}
