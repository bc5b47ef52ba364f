package dev.troupe.pool;

import static dev.troupe.pool.Specs.LUNE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Projects that pin Lune 0.8, on the real 0.8.9. */
class OldLuneTest {
  private Sandbox project;

  @BeforeEach
  void pinLune(@TempDir Path folder) {
    Path programs = Path.of(System.getenv("TROUPE_TOOLS"), "lune-0.8", "bin");
    project =
        Specs.oneAtATime(folder, "")
            .setEnv("PATH", programs + File.pathSeparator + System.getenv("PATH"))
            .write("rokit.toml", "[tools]\nlune = \"lune-org/lune@0.8.9\"\n")
            .write("b.spec.luau", LUNE + "it('next', function() assert(process.spawn) end)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          task.spawn(function() error('at once') end)                      | a.spec.luau:1: at once
          task.defer(function() error('no place', 0) end) task.wait(0.05)  | a background thread failed: no place
          process.spawn('true', {}, { stdio = 'forward' }) task.spawn(function() error({}) end) | a background thread failed
          pcall(process.exit, 0)                                           | called process.exit(0)
          local _ = setmetatable({}, { __index = function() for i = 1, 200 do local _, why = pcall(require, `{i}`) assert(why:find('resolve'), why) end end }).a | use Lune 0.9 or later
          """)
  void failsTheTest(String body, String message) {
    var outcome =
        project.write("a.spec.luau", LUNE + "it('bad', function() " + body + " end)").json();

    assertThat(outcome.exits(1).verdicts()).isEqualTo(Map.of("bad", "fail", "next", "pass"));
    assertThat(outcome.message("bad")).contains(message);
  }

  @Test
  void aComputedRequireDoesNotYield() {
    project.write(
        "a.spec.luau",
        LUNE
            + """
            it("loads", function()
              local libraries, serde = setmetatable({}, { __index = function(_, name) return require(`@lune/{name}`) end }), nil
              task.spawn(function() serde = libraries.serde end)
              assert(serde.encode)
            end)
            """);

    assertThat(project.json().exits(0).verdicts()).containsEntry("loads", "pass");
  }

  @Test
  void aTestEzSpecHasInstancesAndIsToldOfTheDatatypes() {
    project
        .write("troupe.toml", "suites.unit = { include = ['src/*.spec.luau'], backend = 'lune' }")
        .write("src/Math.luau", "return { two = 2 }")
        .write(
            "src/Math.spec.luau",
            "return function() it('finds', function() expect(require(script.Parent.Math).two).to.equal(2) end)"
                + " it('measures', function() Vector3.new() end) end");

    var outcome = project.json().exits(1);

    assertThat(outcome.verdicts()).containsEntry("finds", "pass");
    assertThat(outcome.message("measures")).contains("datatypes need Lune 0.9");
  }

  @Test
  void aProgramsEmptyLineIsOutputAndNoError() {
    project.write(
        "a.spec.luau",
        LUNE
            + """
            it("runs", function()
              local script = { "-c", "echo one; echo; echo two >&2" }
              expect(process.spawn("sh", script, { stdio = "inherit" }).stdout).toBe("one\\n\\n")
              expect(process.spawn("sh", script, { stdio = { stdout = "forward" } }).stdout).toBe("")
            end)
            """);

    assertThat(project.json().exits(0).result("runs").path("output").asText())
        .isEqualTo("one\n\ntwo\none\n\n");
  }

  @Test
  void hundredsOfComputedRequiresLoadInOneTest() {
    for (int i = 1; i <= 200; i++) {
      project.write("parts/" + i + ".luau", "return " + i);
    }
    project.write(
        "a.spec.luau",
        LUNE
            + "it('loads', function() for i = 1, 200 do for _ = 1, 3 do fs.isDir('parts') end"
            + " assert(require(`parts/{i}`) == i) end end)");

    assertThat(project.json().exits(0).verdicts()).containsEntry("loads", "pass");
  }

  @Test
  void anInitFileFindsWhatIsBesideItBeforeWhatIsAboveIt() {
    project
        .write("types.luau", "return 'above'")
        .write("src/types.luau", "return 'beside'")
        .write("src/init.luau", "return require('./types')")
        .write(
            "a.spec.luau",
            LUNE + "it('finds', function() assert(require('./src') == 'beside') end)");

    assertThat(project.json().exits(0).verdicts()).containsEntry("finds", "pass");
  }

  @Test
  void aKilledEngineLeavesNoProcessThatWasWaitingForAMessage() {
    project.write(
        "a.spec.luau",
        LUNE
            + "it('waits', function() process.spawn('sh', { '-c', 'echo $PPID > pids' })"
            + " while true do pcall(require, `./{os.clock()}`) end end)");
    var running = project.launch("--no-daemon");
    var pids = Specs.pids(project, "pids", 1);

    running.process().destroyForcibly();

    Specs.awaitEnd(pids);
  }
}
