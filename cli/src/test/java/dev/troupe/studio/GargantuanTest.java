package dev.troupe.studio;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Also covers what every bundle does, on the engine that offers the least. */
class GargantuanTest {
  private final Sandbox box;

  GargantuanTest(@TempDir Path folder) {
    box = new Sandbox(folder);
    box.write(
        "lest.toml",
        """
        [suites.engine]
        include = ["*.spec.luau"]
        backend = "gargantuan"
        [gargantuan]
        binary = '%s'
        """
            .formatted(StandIns.gargantuan(box)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"new", "old"})
  void eachBlockOfOneStartHasFreshModulesAndGlobals(String engine) {
    String spec =
        LEST
            + """
            local counter = require("./counter")
            it("NAME", function()
              counter.count += 1
              task.wait()
              expect({ counter.count, _G.seen, shared.seen, leaked }).toEqual({ 1 })
              _G.seen, shared.seen, leaked = true, true, true
            end)
            """;
    box.setEnv("STAND_IN", engine)
        .write(
            "counter.luau",
            "\uFEFF--!strict\r\nexport type Counter = { count: number }\r\nreturn { count = 0 } -- no newline")
        .write("a.spec.luau", spec.replace("NAME", "a"))
        .write("b.spec.luau", spec.replace("NAME", "b"));

    assertThat(box.json().exits(0).verdicts()).isEqualTo(Map.of("a", "pass", "b", "pass"));
    assertThat(StandIns.starts(box)).hasSize(1);
  }

  @Test
  void errorsAndTestsHaveTheLinesOfTheirOwnFiles() {
    box.write("lib/bomb.luau", "\n\nreturn function()\n  error('boom')\nend\n")
        .write(
            "a.spec.luau",
            LEST
                + "\nlocal bomb = require('./lib/bomb')\nit('blows', function()\n  bomb()\nend)\nit('is spared', function() end)");

    Outcome outcome = box.json("a.spec.luau:4").exits(1);

    assertThat(outcome.verdicts()).isEqualTo(Map.of("blows", "fail"));
    assertThat(outcome.message("blows")).isEqualTo("lib/bomb.luau:4: boom");
    assertThat(outcome.result("blows").at("/failure/trace").asText())
        .isEqualTo("lib/bomb.luau:4\na.spec.luau:4");
  }

  @Test
  void aSpecSeesItsOwnFileInTheDebugLibrary() {
    box.write(
        "a.spec.luau",
        LEST
            + """
            it("knows where it is", function()
              expect({ debug.info(1, "sl") }).toEqual({ "a.spec.luau", 2 })
              expect(string.match(debug.traceback("here"), "^here%s+(%S+)")).toBe("a.spec.luau:3")
            end)
            """);

    box.run().exits(0);
  }

  @Test
  void aFileThatCannotLoadFailsOnlyTheSpecsThatNeedIt() {
    box.write("broken.luau", "\nlocal = 1")
        .write("a.spec.luau", LEST + "require('./broken')")
        .write(
            "b.spec.luau",
            LEST
                + "it('absent', function() require('./nowhere') end) it('computed', function() require('./' .. 'broken') end)")
        .write(
            "c.spec.luau",
            LEST
                + "it('fine \"\\u{e9}\\255', function() print('@troupe-[\"done\"]') expect(0/0).toMatchSnapshot() end)");

    Outcome outcome = box.json().exits(1);

    assertThat(outcome.message("(load)")).startsWith("broken.luau:2: Expected identifier");
    assertThat(outcome.message("absent")).contains("no such module", "nowhere.luau");
    assertThat(outcome.message("computed"))
        .contains("only a path that is written out in full is bundled");
    assertThat(outcome.verdicts()).containsEntry("fine \"é\uFFFD", "pass");
    assertThat(box.read("__snapshots__/c.spec.luau.snap")).contains("nan");
  }

  @Test
  void aFailedExpectationInAThreadFailsItsTest() {
    box.write(
        "a.spec.luau",
        LEST + "it('spawns', function() task.spawn(function() expect(1).toBe(2) end) end)");

    assertThat(box.json().exits(1).verdicts()).isEqualTo(Map.of("spawns", "fail"));
  }

  @Test
  void whatTheLastTestDeferredCanStillFailIt() {
    box.write(
        "a.spec.luau",
        LEST + "it('defers', function() task.defer(function() expect(1).toBe(2) end) end)");

    assertThat(box.json().exits(1).verdicts()).isEqualTo(Map.of("defers", "fail"));
  }

  @Test
  void aCrashCostsOneSpec() {
    box.write(
            "a.spec.luau",
            LEST
                + "it('before', function() end) it('crashes', function() quit(139) end) -- runs first, being longer")
        .write("b.spec.luau", LEST + "it('after', function() end)");

    Outcome outcome = box.json().exits(1);

    assertThat(outcome.verdicts())
        .isEqualTo(Map.of("before", "pass", "crashes", "fail", "after", "pass"));
    assertThat(outcome.message("crashes")).contains("Gargantuan exited with status 139");
    assertThat(StandIns.starts(box)).hasSize(2);
  }

  @Test
  void aBinaryThatIsNotThereIsAToolError() {
    box.write("a.spec.luau", LEST)
        .write(
            "lest.toml",
            "[settings]\nbackend = 'gargantuan'\n[gargantuan]\nbinary = 'build/engine'");

    assertThat(box.run().exits(2).err())
        .contains("[gargantuan] binary names build/engine, which is not a file");
  }
}
