package dev.troupe.backend.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RateLimitTest {
  private static final long MINUTE = Duration.ofMinutes(1).toNanos();

  @Property(tries = 200, seed = "8")
  void noMinuteHoldsMoreThanTheLimitAndNoWaitIsLongerThanNeeded(
      @ForAll @IntRange(min = 1, max = 5) int perMinute,
      @ForAll List<@IntRange(max = 40) Integer> gapsInSeconds) {
    var limit = new RateLimit(perMinute);
    var granted = new ArrayList<Long>();
    long now = 0;
    for (int gap : gapsInSeconds) {
      now += Duration.ofSeconds(gap).toNanos();
      long earliest =
          granted.size() < perMinute
              ? now
              : Math.max(now, granted.get(granted.size() - perMinute) + MINUTE);

      Duration wait = limit.tryAcquire(now);

      assertThat(now + wait.toNanos()).isEqualTo(earliest);
      now = earliest;
      assertThat(wait.isZero() ? wait : limit.tryAcquire(now)).isZero();
      granted.add(now);
    }
  }
}
