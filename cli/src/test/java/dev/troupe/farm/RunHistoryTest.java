package dev.troupe.farm;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.farm.api.FarmStatus.Span;
import dev.troupe.farm.api.RunRecord;
import dev.troupe.farm.api.RunSummary;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A farm shows the client's verdict, which is not always what its nodes saw. */
@ExtendWith(SharedTestFarm.class)
class RunHistoryTest {
  private final TestFarm farm;
  private final Sandbox project;
  private final String holder;

  RunHistoryTest(TestFarm farm, @TempDir Path folder) {
    this.farm = farm;
    project = new Sandbox(folder);
    holder = farm.giveOwnToken(project);
  }

  @Test
  void aSnapshotThatDiffersIsAFailure() {
    String spec = LEST + "it('price', function() expect(%d).toMatchSnapshot() end)";
    project.write("a.spec.luau", spec.formatted(1)).run().exits(0);
    project.write("a.spec.luau", spec.formatted(2)).run("--farm-only").exits(1);

    RunRecord run = farm.awaitFinished(holder, 1);
    assertThat(run.summary().verdict()).isEqualTo("failed");
    assertThat(run.summary().findings().getFirst().text()).contains("did not match");
    assertThat(run.summary().slowest())
        .extracting(RunSummary.SpecTime::label)
        .contains("a.spec.luau");
    assertThat(run.timeline())
        .extracting(Span::outcome)
        .contains("failed")
        .doesNotContain("passed");
    assertThat(project.run("farm", "status").exits(0).out())
        .containsPattern("my projé +" + holder + " .* failed +1 failed\n");
  }

  @Test
  void aFlakyTestThatPassedLeavesNoFailure() {
    project
        .write(
            "troupe.toml", "[suites.a]\ninclude = ['*.spec.luau']\nbackend = 'lune'\ninputs = []")
        .write(
            "a.spec.luau",
            LEST
                + """
                local fs = require("@lune/fs")
                it("wavers", function()
                  local again = fs.isFile("mark")
                  fs.writeFile("mark", "")
                  assert(again, "first time")
                end)
                """)
        .run("--farm-only", "--retries", "1")
        .exits(0);

    RunRecord run = farm.awaitFinished(holder, 1);
    assertThat(run.summary().verdict()).isEqualTo("passed");
    assertThat(run.summary().counts()).isEqualTo(Map.of("passed", 1, "flaky", 1));
    assertThat(run.timeline())
        .extracting(Span::outcome)
        .containsSubsequence("repeated", "passed")
        .doesNotContain("failed");
  }

  @Test
  void messagesThatBelongToTheClientStayThere() {
    project
        .setEnv("DATABASE_PASSWORD", "correct horse")
        .write(
            "troupe.toml",
            "[suites.home]\ninclude = ['home.spec.luau']\nbackend = 'lune'\n"
                + "[suites.away]\ninclude = ['away.spec.luau']")
        .write(
            "home.spec.luau",
            LEST + "it('reads', function() error(require('@lune/fs').readFile('private')) end)")
        .write("private", "my diary")
        .write("away.spec.luau", LEST + "it('logs in', function() error('correct horse') end)")
        .run("--farm-only")
        .exits(2);
    project.run("--farm", farm.url).exits(1);

    RunSummary summary = farm.awaitFinished(holder, 2).summary();
    assertThat(summary.counts()).isEqualTo(Map.of("failed", 2));
    assertThat(summary.toString())
        .contains("reads", "$DATABASE_PASSWORD")
        .doesNotContain("my diary", "correct horse");
  }
}
