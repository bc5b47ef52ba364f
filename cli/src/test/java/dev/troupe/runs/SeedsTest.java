package dev.troupe.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeedsTest {
  private final Sandbox project;

  SeedsTest(@TempDir Path temporary) {
    project = new Sandbox(temporary);
  }

  @ParameterizedTest
  @ValueSource(strings = {"native", "lune"})
  void aTestFailsIfAnySeedFailsItAndTheLowestReplays(String backend) {
    project.write(
        "dice.spec.luau",
        Sandbox.LEST
            + "it('rolls', function() assert(math.random(6) ~= 6) end)\nit('holds', function() end)");
    Outcome sweep = project.json("--seeds", "30", "--backend", backend).exits(1);
    assertThat(sweep.verdicts()).isEqualTo(Map.of("rolls", "fail", "holds", "pass"));
    List<Integer> failing =
        IntStream.rangeClosed(1, 30)
            .filter(seed -> project.run("--seed", "" + seed, "--backend", backend).exit() == 1)
            .boxed()
            .toList();
    assertThat(failing).hasSizeBetween(1, 15);
    assertThat(sweep.result("rolls").path("seed").asInt()).isEqualTo(failing.getFirst());
    assertThat(sweep.result("rolls").path("failedSeeds").asInt()).isEqualTo(failing.size());
    for (String reporter : List.of("pretty", "agent", "github", "junit")) {
      assertThat(
              project
                  .run("--seeds", "30", "--backend", backend, "--reporter", reporter)
                  .exits(1)
                  .out())
          .contains(
              "under " + failing.size() + " of 30 seeds",
              "troupe run dice.spec.luau --seed " + failing.getFirst());
    }
  }

  @Test
  void theSeedDrivesRandomNew() {
    project.write(
        "a.spec.lua",
        "return function() it('draws', function() print(Random.new():NextNumber(), Random.new():NextNumber()) end) end");
    Function<String, String> drawn =
        seed -> project.json("--seed", seed).exits(0).result("draws").path("output").asText();
    assertThat(drawn.apply("5")).isEqualTo(drawn.apply("5")).isNotEqualTo(drawn.apply("6"));
    assertThat(drawn.apply("5").strip().split("\\s")).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        Sandbox.LEST + "%s",
        "return function() %s end",
        "local it = require('@pkg/JestGlobals').it %s"
      })
  void shufflingFindsATestThatLeansOnAnother(String frame) {
    project.write(
        "a.spec.luau",
        frame.formatted(
            "local ready it('sets', function() ready = true end)\nit('leans', function() assert(ready) end)"));
    project.run("--seeds", "12").exits(0);
    Outcome shuffled = project.json("--seeds", "12", "--shuffle").exits(1);
    assertThat(shuffled.verdicts()).isEqualTo(Map.of("sets", "pass", "leans", "fail"));
    assertThat(shuffled.result("leans").path("failedSeeds").asInt()).isLessThan(12);
    project.run("--seed", shuffled.result("leans").path("seed").asText(), "--shuffle").exits(1);
  }

  @Test
  void tooManySeedsAreRefused() {
    project
        .write("a.spec.luau", Sandbox.LEST + "it('x', function() end)")
        .write("b.spec.luau", Sandbox.LEST + "it('x', function() end)");
    assertThat(project.run("--seeds", "0").exits(2).err()).contains("--seeds must be");
    assertThat(project.run("--seeds", "1000000").exits(2).err()).contains("limit");
  }

  @Test
  void aReplayKeepsTheChosenTestsAndTheTimeLimit() {
    project.write(
        "a.spec.luau",
        Sandbox.LEST
            + "local ready it('sets', function() ready = true end)\nit('leans (a+b)', function() assert(ready) end)");
    String pattern = "^(leans \\(a\\+b\\))$";
    String replay = "troupe run a.spec.luau --pattern '" + pattern + "' --seed 1";
    assertThat(project.run("--seeds", "2", "--pattern", "lea", "--timeout", "9000").exits(1).out())
        .contains(replay + " --timeout 9000");
    assertThat(project.run("--seeds", "2", "--failed", "--full").exits(1).out())
        .contains(replay + " --full");
    project.run("a.spec.luau", "--pattern", pattern, "--seed", "1").exits(1);
  }

  @Test
  void eachSeedIsComparedWithTheStoredSnapshot() {
    project.write(
        "a.spec.luau",
        Sandbox.LEST + "it('draws', function() expect(math.random(1e9)).toMatchSnapshot() end)");
    assertThat(project.run("--seeds", "2").exits(1).out()).contains("from one seed to another");
    project.run("--seed", "4", "-u").exits(0);
    assertThat(project.run("--seeds", "8", "--workers", "1").exits(1).out())
        .contains("under 7 of 8 seeds; the lowest is 1")
        .doesNotContain("uplicate");
  }
}
