package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What lest allows or refuses beyond its manual. */
class LestHabitsTest {
  @TempDir Path folder;

  @Test
  void aHelperMayRequireTheLoadingFilesNeighbours() {
    new Sandbox(folder)
        .write("lib/load.luau", "return function(path) return require(path) end")
        .write("m.luau", "return 7")
        .write(
            "a.spec.luau",
            LEST
                + "local m = require('./lib/load')('./m') it('t', function() expect(m).toBe(7) end)")
        .run()
        .exits(0);
  }

  @Test
  void aHintMayBeANumberAndOnlyNumbersAreEqualAsNan() {
    var sandbox =
        new Sandbox(folder)
            .write(
                "a.spec.luau",
                LEST
                    + "it('hint', function() expect(1).toMatchSnapshot(5) end) it('nan', function() expect(vector.create(0 / 0, 1, 1)).toEqual(vector.create(5, 0 / 0, 9)) end)");
    assertThat(sandbox.json().verdicts()).isEqualTo(Map.of("hint", "pass", "nan", "fail"));
    assertThat(sandbox.read("__snapshots__/a.spec.luau.snap")).contains("hint 5 1");
  }

  @Test
  void runMayFollowTheOptions(@TempDir Path folder) {
    var sandbox = new Sandbox(folder).write("a.spec.luau", LEST + "it('t', function() end)");
    assertThat(sandbox.json("-t", "t", "run", "specs").exits(0).verdicts()).hasSize(1);
  }
}
