package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchedulingTest {
  private static final String ENDLESS =
      LEST + "it('first', function() end) it('endless', function() while true do end end)";

  private Sandbox sandbox;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    sandbox = new Sandbox(folder).write("troupe.toml", "settings.timeout_ms = 600000");
  }

  @Test
  void theSpecThatTookLongestStartsFirst() {
    IntStream.range(0, 5)
        .forEach(
            spec ->
                sandbox.write(
                    "a" + spec + ".spec.luau",
                    LEST
                        + "it('quick"
                        + spec
                        + "', function() print(os.clock()) end) -- longer than the slow one, by its text, which is all that a first run has to go on"));
    sandbox
        .write(
            "z.spec.luau",
            LEST
                + "it('slow', function() local t = os.clock() print(t) repeat until os.clock() > t + 1 end)")
        .json()
        .exits(0);
    Outcome outcome = sandbox.json("--workers", "1");
    assertThat(outcome.result("slow").path("output").asDouble())
        .isLessThan(outcome.result("quick0").path("output").asDouble());
  }

  @Test
  void resultsStreamAndAnInterruptEndsTheRunWithASummary() {
    sandbox
        .write("a.spec.luau", ENDLESS)
        .write("b.spec.luau", LEST + "it('streamed', function() end)");
    Running run = sandbox.begin("--reporter", "json", "--workers", "2", "--report", "junit=r.xml");
    run.awaitText("streamed", 2);
    run.interrupt();
    assertThat(run.finish().exits(130).out())
        .contains("\"kind\":\"summary\"", "1 spec did not finish");
    assertThat(sandbox.read("r.xml")).contains("errors=\"1\"", "interrupted");
  }

  @Test
  void bailStopsWhatIsStillRunning() {
    sandbox.write("a.spec.luau", ENDLESS).write("b.spec.luau", LEST + "it('bad', error)");
    assertThat(sandbox.run("--bail", "--workers", "2").exits(1).out())
        .contains("Stopped at the first failure");
  }

  @Test
  void testsThatPassOnARetryAreFlakyEachOnItsOwn() {
    sandbox.write(
        "a.spec.luau",
        LEST
            + "local n = 0 for i = 1, 30 do it('coin' .. i, function() assert(math.random() < 0.5, 'tails') end) end it('stale state', function() n += 1 assert(n > 1) end)");
    Outcome outcome = sandbox.json("--retries", "60", "--report", "junit=r.xml").exits(1);
    assertThat(outcome.verdicts().values()).containsOnlyOnce("fail").hasSize(31);
    assertThat(outcome.result("stale state").path("attempt").asInt()).isEqualTo(61);
    assertThat(outcome.out()).contains("\"flaky\":true");
    assertThat(sandbox.read("r.xml"))
        .contains("<flakyFailure message=\"a.spec.luau:1: tails\"", "failures=\"1\"");
  }

  @Test
  void twoRunsInOneProjectKeepEachOthersSnapshots() {
    sandbox.write(
        "a.spec.luau",
        LEST
            + "it('slow', function() expect(1).toMatchSnapshot() local t = os.clock() repeat until os.clock() > t + 1 end) it('quick', function() expect(2).toMatchSnapshot() end)");
    Running slow = sandbox.begin("-t", "slow");
    sandbox.run("-t", "quick").exits(0);
    slow.finish().exits(0);
    assertThat(sandbox.read("__snapshots__/a.spec.luau.snap"))
        .isEqualTo("lest snapshot v1\n\nquick 1 1\n2\n\nslow 1 1\n1\n");
  }
}
