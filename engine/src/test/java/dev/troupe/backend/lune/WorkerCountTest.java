package dev.troupe.backend.lune;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WorkerCountTest {
  @Test
  void eachSleeperMakesRoomForOneWorkerHoweverOftenItSaysSo() {
    var workerCount = new WorkerCount(2, false, 10);

    assertThat(workerCount.hiresBeside("a", 0)).isTrue();
    assertThat(workerCount.hiresBeside("a", 1)).isFalse();
    assertThat(workerCount.hiresBeside("b", 2)).isTrue();
  }

  @Test
  void aSleeperThatFallsSilentCountsAsBusyAndASpareWorkerGoes() {
    var workerCount = new WorkerCount(2, false, 10);
    assertThat(workerCount.hiresBeside("a", 0)).isTrue();
    assertThat(workerCount.dismisses("b", 1)).isFalse();

    long later = WorkerCount.SILENCE + 1;

    assertThat(workerCount.hiresBeside("b", later)).isFalse();
    assertThat(workerCount.dismisses("c", 2 * later)).isTrue();
    assertThat(workerCount.dismisses("b", 2 * later)).isFalse();
  }

  @Test
  void noOneIsHiredAgainstTheUsersNumberOrWithNothingToDo() {
    assertThat(new WorkerCount(2, true, 10).hiresBeside("a", 0)).isFalse();
    assertThat(new WorkerCount(2, false, 0).hiresBeside("a", 0)).isFalse();
  }

  @Test
  void theCrewStaysWithinItsBoundsWhateverHappens() {
    var random = new Random(7);
    var workerCount = new WorkerCount(3, false, Integer.MAX_VALUE);
    var workers = new ArrayList<>(List.of(new Object(), new Object(), new Object()));
    long now = 0;
    for (int step = 0; step < 50_000; step++) {
      now += random.nextInt(1000) == 0 ? WorkerCount.SILENCE : 1;
      Object worker = workers.get(random.nextInt(workers.size()));
      if (random.nextBoolean() && workerCount.hiresBeside(worker, now)) {
        workers.add(new Object());
      } else if (workerCount.dismisses(worker, now)) {
        workers.remove(worker);
      }
      assertThat(workers.size()).isBetween(3, 3 + WorkerCount.MAX_EXTRA_WORKERS);
    }
  }
}
