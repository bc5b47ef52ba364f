package dev.troupe.jest;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A module that runs again may reuse its code, and must be as fresh as if it did not. */
class ReloadingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"0", "1"})
  void eachCopyHasItsOwnStateAndSeesTheLibrariesAsTheyAreNow(String optimise) {
    var project =
        new Sandbox(folder)
            .setEnv("TROUPE_OPTIMISE", optimise)
            .write(
                "counter.lua",
                """
                loads = (loads or 0) + 1
                return { loads = loads, same = function() end, floor = function(x) return math.floor(x) end }
                """);
    JestSpecs.check(
        project,
        "local function fresh() jest.resetModules() return require('./counter') end",
        """
        + for _ = 1, 4 do expect(fresh().loads).toBe(1) expect(fresh().floor(1.5)).toBe(1) end
        + expect(fresh().same).never.toBe(fresh().same)
        + local old = fresh() math.floor = function() return 7 end expect(old.floor(1.5)).toBe(7)
        + for _ = 1, 3 do expect(fresh().floor(1.5)).toBe(7) end
        + math.floor = function() return 8 end expect(fresh().floor(1.5)).toBe(8)
        """);
  }
}
