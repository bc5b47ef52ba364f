package dev.troupe.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StaffingTest {
  @Test
  void eachSleeperMakesRoomForOneWorkerHoweverOftenItSaysSo() {
    var staffing = new Staffing(2, false, 10);

    assertThat(staffing.hiresBeside("a", 0)).isTrue();
    assertThat(staffing.hiresBeside("a", 1)).isFalse();
    assertThat(staffing.hiresBeside("b", 2)).isTrue();
  }

  @Test
  void aSleeperThatFallsSilentCountsAsBusyAndASpareWorkerGoes() {
    var staffing = new Staffing(2, false, 10);
    assertThat(staffing.hiresBeside("a", 0)).isTrue();
    assertThat(staffing.dismisses("b", 1)).isFalse();

    long later = Staffing.SILENCE + 1;

    assertThat(staffing.hiresBeside("b", later)).isFalse();
    assertThat(staffing.dismisses("c", 2 * later)).isTrue();
    assertThat(staffing.dismisses("b", 2 * later)).isFalse();
  }

  @Test
  void noOneIsHiredAgainstTheUsersNumberOrWithNothingToDo() {
    assertThat(new Staffing(2, true, 10).hiresBeside("a", 0)).isFalse();
    assertThat(new Staffing(2, false, 0).hiresBeside("a", 0)).isFalse();
  }

  @Test
  void theCrewStaysWithinItsBoundsWhateverHappens() {
    var random = new Random(7);
    var staffing = new Staffing(3, false, Integer.MAX_VALUE);
    var workers = new ArrayList<>(List.of(new Object(), new Object(), new Object()));
    long now = 0;
    for (int step = 0; step < 50_000; step++) {
      now += random.nextInt(1000) == 0 ? Staffing.SILENCE : 1;
      Object worker = workers.get(random.nextInt(workers.size()));
      if (random.nextBoolean() && staffing.hiresBeside(worker, now)) {
        workers.add(new Object());
      } else if (staffing.dismisses(worker, now)) {
        workers.remove(worker);
      }
      assertThat(workers.size()).isBetween(3, 3 + Staffing.MAX_EXTRA_WORKERS);
    }
  }
}
