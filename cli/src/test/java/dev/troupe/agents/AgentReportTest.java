package dev.troupe.agents;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentReportTest {
  private final Sandbox project;

  AgentReportTest(@TempDir Path temporary) {
    project = new Sandbox(temporary);
  }

  @Test
  void showsOnlyFailures() {
    project.write(
        "a.spec.luau",
        LEST
            + "it('fine', function() print('noise') end)\nit('bad', function()\nexpect(1).toBe(2)\nend)");
    assertThat(project.run("--reporter", "agent").exits(1).out())
        .isEqualTo(
            """
            FAIL a.spec.luau:3 bad
              expected 1 to be 2
              expected: 2
              received: 1
              rerun: troupe run a.spec.luau:2 --reporter agent
            FAILED: 1 failed, 1 passed, 2 total
            """);
    assertThat(project.run("a.spec.luau:1", "--reporter", "agent").exits(0).out())
        .isEqualTo("PASSED: 1 passed, 1 total\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "my café", "it's $HOME `id`", "-dash", "a;b&c"})
  void aShellRerunsJustThatTest(String folder) {
    project.write(
        folder + "/a.spec.luau",
        LEST
            + "for _, name in { 'fine', '\"$(id)\" `id` is wrong\\n' } do it(name, function() assert(name == 'fine') end) end");
    String report = project.run("--reporter", "agent").exits(1).out();
    assertThat(project.run(rerunIn(report)).exits(1).out())
        .endsWith("FAILED: 1 failed, 0 passed, 1 total\n");
  }

  @Test
  void theRerunKeepsTheConfigAndTheBackend() {
    project
        .write("game/other.toml", "[suites.a]\ninclude = ['*.spec.luau']")
        .write("game/a.spec.luau", LEST + "it('bad', function() error('no') end)");
    String report =
        project
            .run("--config", "game/other.toml", "--backend", "lune", "--reporter", "agent")
            .exits(1)
            .out();
    assertThat(report)
        .contains("troupe run game/a.spec.luau:1 --backend lune --config game/other.toml");
    project.run(rerunIn(report)).exits(1);
  }

  @Test
  void aFloodOfFailuresIsCutShortAndCounted() {
    project.write(
        "a.spec.luau", LEST + "for i = 1, 30 do it(`t{i}`, function() error('no') end) end");
    assertThat(project.run("--reporter", "agent").exits(1).out())
        .contains("t25", "5 more not shown", "30 failed")
        .doesNotContain("t26");
    assertThat(project.run("--reporter", "agent", "--verbose").out()).contains("t30");
  }

  /** The arguments as a real shell splits them. */
  private String[] rerunIn(String report) {
    String line =
        report.lines().filter(each -> each.startsWith("  rerun: ")).findFirst().orElseThrow();
    String script = "troupe() { printf '%s\\n' \"$@\"; }; " + line.substring("  rerun: ".length());
    return project
        .start(List.of("sh", "-c", script))
        .finish()
        .exits(0)
        .out()
        .lines()
        .toArray(String[]::new);
  }
}
