package dev.troupe.backend.studio.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.plugin.PluginModel;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class LiveSessionTest {
  private final LiveSession session = new LiveSession("/project", "Place", PluginModel.VERSION);

  @Test
  void aReportThatIsSentTwiceCountsOnceEvenInTheMiddleOfALine() throws InterruptedException {
    LiveJob job = session.start(new byte[0]);
    byte[] text = "é\ntwo\n".getBytes(UTF_8);

    for (int time = 0; time < 2; time++) {
      session.report(job.id(), 0, Arrays.copyOf(text, 1), false);
      session.report(job.id(), 1, Arrays.copyOfRange(text, 1, text.length), true);
    }

    assertThat(job.isFinished()).isFalse();
    assertThat(job.nextLine(Duration.ZERO)).contains("é");
    assertThat(job.nextLine(Duration.ZERO)).contains("two");
    assertThat(job.isFinished()).isTrue();
  }

  @Test
  void aLateReportOfAnEarlierJobIsIgnored() throws InterruptedException {
    LiveJob earlier = session.start(new byte[0]);
    LiveJob job = session.start(new byte[0]);

    session.report(earlier.id(), 0, "old\n".getBytes(UTF_8), true);

    assertThat(job.nextLine(Duration.ZERO)).isEmpty();
    assertThat(job.isFinished()).isFalse();
  }

  @Test
  void aPollIsHeldUntilThereIsANewOrder() {
    var poll = session.poll(session.poll(-1).join().number());
    assertThat(poll).isNotDone();

    LiveJob job = session.start(new byte[0]);

    assertThat(poll.join().job()).isSameAs(job);
  }
}
