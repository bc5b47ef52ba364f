package dev.troupe.farm.coordinator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.ApiJson;
import dev.troupe.farm.api.Refusal;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Tickets;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunFeedTest {
  private final RunFeed feed = new RunFeed(0);

  @Test
  void aSubmissionThatComesTwiceCountsOnce() {
    var submission = new Api.Submission(1, 0, List.of(Tickets.of(1, 0)));
    assertThat(feed.accept(submission, 0)).hasSize(1);
    assertThat(feed.accept(submission, 0)).isEmpty();
  }

  @Test
  void aBlockMayComeAgainOnlyOnceItHasEnded() {
    var _ = feed.accept(new Api.Submission(1, 0, List.of(Tickets.of(1, 0))), 0);
    var again = new Api.Submission(2, 0, List.of(Tickets.of(1, 0)));
    assertThatThrownBy(() -> feed.accept(again, 0)).hasMessage("block 1 is out already");
    feed.publish(null, null, List.of(new Progress(1, 1, 0, List.of(), Ending.FINISHED, 0)));
    assertThat(feed.accept(again, 0)).hasSize(1);
  }

  @Test
  void aBlockWithPartsMissingNeverReachesTheSupervisor() {
    byte[] json =
        "{\"sequence\":1,\"tickets\":[{\"block\":{\"id\":1,\"targets\":[]}}]}".getBytes(UTF_8);
    assertThatThrownBy(() -> feed.accept(ApiJson.read(json, Api.Submission.class), 0))
        .isInstanceOf(Refusal.class);
  }

  @Test
  void updatesAreKeptUntilTheClientHasThem() {
    IntStream.range(0, 3).forEach(_ -> feed.publish(null, null, List.of()));
    var _ = feed.accept(new Api.Submission(1, 1, List.of()), 0);
    assertThat(feed.after(1).join().orElseThrow().text().utf8String().lines())
        .map(line -> ApiJson.read(line.getBytes(UTF_8), Api.Update.class).sequence())
        .containsExactly(2L, 3L);
    assertThatThrownBy(() -> feed.requireResumable(0)).hasMessage("after must be from 1 to 3");
  }

  @Test
  void closingEndsAStreamThatWaits() {
    var waiting = feed.after(0);
    feed.close();
    assertThat(waiting.join()).isEmpty();
  }

  @Test
  void aSilentClientHasDesertedItsRun() {
    feed.touch(10);
    assertThat(feed.isDeserted(10)).isFalse();
    assertThat(feed.isDeserted(11)).isTrue();
  }
}
