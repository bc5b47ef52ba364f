package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The distribution, with real descriptors. {@code script} supplies a terminal. */
class TerminalTest {
  private Sandbox sandbox;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    sandbox =
        new Sandbox(folder)
            .setEnv("TROUPE", Sandbox.REPOSITORY.resolve("target/troupe/bin/troupe").toString())
            .setEnv("SHELL", "/bin/sh")
            .setEnv("TERM", "xterm")
            .write("a.spec.luau", LEST + "it('t', function() end)");
  }

  private Running shell(String script) {
    return sandbox.start(List.of("sh", "-c", script));
  }

  @Test
  void watchIgnoresArrowsAndTakesKeysAgainAfterASuspension() {
    Running watch =
        sandbox.start(
            List.of(
                "script",
                "-qec",
                "tty > .tty; echo $$ > .pid; exec \"$TROUPE\" --watch --no-daemon",
                "/dev/null"));
    watch.awaitText("Keys:", 1);
    shell("stty icanon < $(cat .tty) && kill -CONT $(cat .pid)").finish().exits(0);
    watch.type("t");
    watch.awaitText("Filter (empty for none)", 1);
    watch.type("x\u001B[1;5Dy\u001BOQz\n");
    watch.awaitText("Filter: \"xyz\"", 1);
    watch.type("q");
    watch.finish().exits(0);
  }

  @Test
  void ctrlCEndsAWatchWithoutAnotherKey() {
    Running watch =
        sandbox.start(
            List.of("script", "-qec", "exec \"$TROUPE\" --watch --no-daemon", "/dev/null"));
    watch.awaitText("Keys:", 1);
    watch.type("\u0003");
    watch.finish().exits(130);
  }

  @Test
  void aReportThatCannotBeWrittenIsAToolError() {
    assertThat(
            shell("\"$TROUPE\" --no-daemon --reporter junit > /dev/full").finish().exits(2).err())
        .containsOnlyOnce("Cannot write the report");
  }
}
