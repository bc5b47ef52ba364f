package dev.troupe.roblox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the project in {@code src/test/resources/roblox}, whose specs describe the host. */
class HeadlessHostTest {
  private static final String CONFIG =
      Sandbox.REPOSITORY.resolve("cli/src/test/resources/roblox/troupe.toml").toString();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"native", "lune"})
  void behavesAsTheEngineDoes(String backend) {
    assertAllPass(new Sandbox(folder).json("host", "--config", CONFIG, "--backend", backend));
  }

  @Test
  void datatypesAgreeWithLunes() {
    assertAllPass(new Sandbox(folder).json("differential", "--config", CONFIG));
  }

  @Test
  void collectsGarbageWhileATestAllocatesAndWaits() {
    assertAllPass(
        new Sandbox(folder)
            .write(
                "cache.luau", "return function() return setmetatable({ {} }, { __mode = 'v' }) end")
            .write(
                "weak.spec.luau",
                """
                return function()
                  it("forgets", function()
                    local held = { buffer.create(40 * 2 ^ 20) }
                    -- The next collection of Luau's own is then far off.
                    collectgarbage("collect")
                    task.wait(1)
                    local cache = require(script.Parent.cache)()
                    table.insert(held, buffer.create(16 * 2 ^ 20))
                    task.wait(1)
                    expect(cache[1]).to.equal(nil)
                    expect(#held).to.equal(2)
                  end)
                end
                """)
            .json());
  }

  @Test
  void collectsGarbageWhileATestOfWeakTablesOnlyWaits() {
    assertAllPass(
        new Sandbox(folder)
            .write(
                "weak.spec.luau",
                """
                return function()
                  it("forgets", function()
                    local cache = setmetatable({ {} }, { __mode = "v" })
                    task.wait(1)
                    expect(cache[1]).to.equal(nil)
                  end)
                end
                """)
            .json());
  }

  private static void assertAllPass(Outcome outcome) {
    assertThat(outcome.exits(0).verdicts().values()).isNotEmpty().containsOnly("pass");
  }
}
