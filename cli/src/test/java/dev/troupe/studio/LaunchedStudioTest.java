package dev.troupe.studio;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchedStudioTest {
  private static final String TESTEZ_SPEC =
      """
      return function()
        it("NAME", function()
          local counter = require(script.Parent.counter)
          counter.count += 1
          expect(counter.count).to.equal(1)
          expect(Instance.new("Part").ClassName).to.equal("Part")
        end)
      end
      """;

  private final Sandbox box;

  LaunchedStudioTest(@TempDir Path folder) {
    box = new Sandbox(folder);
    configure("");
  }

  private void configure(String more) {
    box.write(
        "lest.toml",
        "[studio]\nexecutable = '%s'\n[suites.engine]\ninclude = ['**/*.spec.luau']\nbackend = 'studio'\n%s"
            .formatted(StandIns.studio(box), more));
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "csv"})
  void mappedModulesComeFreshFromThePlace(String log) {
    configure("[place]\nfile = 'game.rbxl'\nrojo = 'default.project.json'");
    String spec =
        LEST
            + """
            local counter = require("../src/counter")
            it('"NAME"', function()
              counter.count += 1
              expect(counter).toEqual({ count = 1, name = "counter", sibling = "built" })
              expect(require(game.ReplicatedStorage.Lib.counter)).toBe(counter)
            end)
            """;
    box.setEnv("STAND_IN", log)
        .write("default.project.json", StandIns.ROJO_PROJECT)
        .write(
            "src/counter.luau",
            "return { count = 0, name = script.Name, sibling = require('./sibling') }")
        .write("src/sibling.luau", "return 'built'")
        .write("tests/a.spec.luau", spec.replace("NAME", "a"))
        .write("tests/b.spec.luau", spec.replace("NAME", "b"));
    Path place = StandIns.build(box, box.root().resolve("game.rbxl"));
    box.write("src/sibling.luau", "return 'edited since'");

    assertThat(box.json().exits(0).verdicts()).isEqualTo(Map.of("\"a\"", "pass", "\"b\"", "pass"));
    assertThat(StandIns.starts(box))
        .singleElement()
        .asString()
        .startsWith("--task RunScript")
        .endsWith("--quitAfterExecution --localPlaceFile " + place);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        StandIns.ROJO_PROJECT,
        "{\"name\": \"model\", \"tree\": {\"$path\": \"src\"}}",
        ""
      })
  void aPlaceIsBuiltForSpecsThatNeedOne(String project) {
    box.write(project.isEmpty() ? "README.md" : "default.project.json", project)
        .write("src/counter.luau", "return { count = 0 }")
        .write("src/a.spec.luau", TESTEZ_SPEC.replace("NAME", "a"))
        .write("src/b.spec.luau", TESTEZ_SPEC.replace("NAME", "b"));

    Outcome outcome = box.json().exits(0);

    assertThat(outcome.verdicts()).isEqualTo(Map.of("a", "pass", "b", "pass"));
    assertThat(outcome.err()).contains("Building a place from", "Launching Studio");
  }

  @Test
  @Execution(CONCURRENT)
  void aHungTestIsStoppedAndTheOtherSpecsGetANewStudio() {
    configure("timeout_ms = 1500");
    box.write(
            "a.spec.luau",
            LEST
                + "it('waits', function() task.wait(3600) end) it('next', function() end) it('spins', function() while true do end end)")
        .write("b.spec.luau", LEST + "it('after', function() end)");

    Outcome outcome = box.json().exits(1);

    assertThat(outcome.verdicts())
        .isEqualTo(Map.of("waits", "fail", "next", "pass", "spins", "fail", "after", "pass"));
    assertThat(outcome.message("spins")).contains("timed out");
    assertThat(StandIns.starts(box)).hasSize(2);
  }

  @Test
  void aModuleScriptMustReturnAValue() {
    configure("[place]\nrojo = 'default.project.json'");
    box.write("default.project.json", StandIns.ROJO_PROJECT)
        .write("src/nothing.luau", "local forgotten = {}")
        .write("src/null.luau", "return nil")
        .write(
            "a.spec.luau",
            LEST
                + "it('nothing', function() require('./src/nothing') end) it('nil', function() require('./src/null') end)");

    Outcome outcome = box.json().exits(1);

    assertThat(outcome.verdicts()).isEqualTo(Map.of("nothing", "fail", "nil", "pass"));
    assertThat(outcome.message("nothing")).contains("exactly one value: src/nothing.luau");
  }

  @Test
  void closingStudioKeepsFinishedResultsAndPassesNothingElse() {
    box.write(
            "a.spec.luau",
            LEST
                + "it('before', function() end) it('closes', function() quit(0) end) it('never', function() end)")
        .write("b.spec.luau", LEST + "it('after', function() end)");

    Outcome outcome = box.json().exits(2);

    assertThat(outcome.verdicts())
        .containsEntry("before", "pass")
        .containsEntry("closes", "fail")
        .containsEntry("never", "fail");
    assertThat(outcome.err()).contains("Studio was closed before it had run every spec");
    assertThat(StandIns.starts(box)).hasSize(1);
  }

  @Test
  @Execution(CONCURRENT)
  void aStudioThatWaitsForALoginIsGivenUp() {
    box.setEnv("STAND_IN", "login")
        .setEnv("TROUPE_ENGINE_START_SECONDS", "1")
        .write("a.spec.luau", LEST + "it('a', function() end)");

    assertThat(box.run().exits(2).err()).contains("Studio said nothing for 1 s", "log in");
  }

  @Test
  void cancellingStopsStudio() {
    box.setEnv("STAND_IN", "login").write("a.spec.luau", LEST + "it('a', function() end)");
    Running run = box.begin();
    Running.await(() -> "Studio to start", () -> !StandIns.starts(box).isEmpty());
    String script =
        StandIns.starts(box).getFirst().replaceAll(".*--runScriptFile (.*) --outputFile.*", "$1");

    run.interrupt();

    run.finish().exits(130);
    Running.await(
        () -> "Studio to be stopped",
        () ->
            ProcessHandle.current()
                .descendants()
                .noneMatch(child -> child.info().commandLine().orElse("").contains(script)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          file = "gone.rbxl" | [place] file names gone.rbxl, which is not a file
          place_id = 2       | needs both universe_id and place_id
          """)
  void aPlaceThatCannotBeOpenedIsAToolError(String place, String message) {
    configure("[place]\n" + place);
    box.write("a.spec.luau", LEST);

    assertThat(box.run().exits(2).err()).contains(message);
    assertThat(StandIns.starts(box)).isEmpty();
  }

  @Test
  void lestSuitesRefuseToLaunchUnderCi() {
    box.setEnv("CI", "true").write("a.spec.luau", LEST);

    assertThat(box.run().exits(2).err()).contains("--backend cloud");
  }

  @Test
  void aFailureWhoseLineIsLostLeavesNoPass() {
    box.setEnv("STAND_IN", "lossy")
        .write(
            "tests/a.spec.luau",
            LEST
                + "it('a', function() task.defer(function() expect('LOST').toBe(1) end) end) it('b', function() task.wait() end)");

    assertThat(box.json().exits(2).err()).contains("results were cut");
  }

  @Test
  @Execution(CONCURRENT)
  void passesThatStudioHoldsInItsBufferDoNotTimeOut() {
    configure("timeout_ms = 1000");
    // One line fills the buffer, and the lines of the next seven seconds do not.
    box.write(
        "a.spec.luau",
        LEST
            + """
            it("loud", function() print(string.rep("x", 5000)) end)
            for n = 1, 28 do it(`t{n}`, function() task.wait(0.25) end) end
            """);

    assertThat(box.json().exits(0).verdicts()).hasSize(29);
  }

  @Test
  void aCrashIsBlamedOnTheTestThatWasRunning() {
    box.write(
        "a.spec.luau", LEST + "it('before', function() end) it('crashes', function() quit(5) end)");

    Outcome outcome = box.json().exits(1);

    assertThat(outcome.verdicts()).isEqualTo(Map.of("before", "pass", "crashes", "fail"));
    assertThat(outcome.message("crashes")).contains("exited with status 5");
  }

  @Test
  void anErrorInTheScriptItselfIsShownThoughItFollowsAYield() {
    box.write(
            "a.spec.luau",
            LEST
                + """
                it("breaks the script", function()
                  task.wait()
                  local engine = getmetatable(getmetatable(getmetatable(getfenv()).__index).__index).__index
                  local real = engine.print
                  function engine.print(line)
                    assert(not string.find(line, '["block"', 1, true), "no more blocks")
                    real(line)
                  end
                end)
                """)
        .write("b.spec.luau", LEST + "it('after', function() end)");

    assertThat(box.json().exits(2).err()).contains("no more blocks").doesNotContain("was closed");
  }
}
