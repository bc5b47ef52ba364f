package dev.troupe.farm.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ClusterMembershipTest {
  @Test
  void waitingLeavesNothingBehind() {
    var stop = new CompletableFuture<Boolean>();
    assertThat(ClusterMembership.happensWithin(Duration.ofMillis(1), stop)).isFalse();
    assertThat(stop.getNumberOfDependents()).isZero();
    stop.complete(true);
    assertThat(ClusterMembership.happensWithin(Duration.ZERO, stop)).isTrue();
  }
}
