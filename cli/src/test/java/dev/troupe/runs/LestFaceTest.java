package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unusual uses of {@code @lest}, each of which must still get the right verdict. */
class LestFaceTest {
  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private Sandbox spec(String source) {
    return project.write("a.spec.luau", LEST + source);
  }

  @Test
  void aMatcherThatIsCalledWithAColonStillJudges() {
    spec(
        """
        it("same", function() expect(1):toNotBe(1) end)
        it("close", function() expect(1):toBeCloseTo(1.2, 0) end)
        """);

    assertThat(project.json().verdicts()).isEqualTo(Map.of("same", "fail", "close", "pass"));
  }

  @Test
  void aTableIsNoHintBecauseItsKeyWouldBeNewOnEveryRun() {
    spec("it('t', function() expect(1).toMatchSnapshot({ id = 1 }) end)");

    assertThat(project.json().exits(1).message("t")).contains("requires a string hint");
  }

  @Test
  void aTestThatResetsLeavesTheOthersTheirSnapshots() {
    spec("it('a', require('@lest').reset) it('b', function() expect(1).toMatchSnapshot() end)");

    assertThat(project.json().verdicts()).isEqualTo(Map.of("a", "pass", "b", "pass"));
  }

  @Test
  void longChainsAreComparedToTheirEnds() {
    spec(
        """
        local function chain(last) for _ = 1, 15000 do last = { last } end return last end
        it("t", function() expect(chain(1)).toEqual(chain(1)) expect(chain(1)).toNotEqual(chain(2)) end)
        """);

    assertThat(project.json().verdicts()).isEqualTo(Map.of("t", "pass"));
  }

  @Test
  void aThrownTableIsExplained() {
    spec("it('t', function() error(setmetatable({}, { __tostring = error })) end)")
        .write("b.spec.luau", LEST + "describe('d', function() error({ message = 'why' }) end)");

    var outcome = project.json();
    assertThat(outcome.message("t")).contains("__tostring");
    assertThat(outcome.message("(load)")).endsWith("describe('d'): why");
  }

  @Test
  void aSetUpFilesHooksRunOnceForEachTestOfAGroup() {
    String counts = LEST + "it('%s', function() expect(_G.count).toBe(%d) end)";
    project
        .write(
            "troupe.toml",
            """
            [suites.unit]
            include = ["*.spec.luau"]
            setup = ["setup.luau"]
            groups = [["a.spec.luau", "b.spec.luau"]]
            """)
        .write(
            "setup.luau", "_G.count = 0 require('@lest').beforeEach(function() _G.count += 1 end)")
        .write(
            "a.spec.luau",
            counts.formatted("a", 11)
                + " require('@lest').beforeEach(function() _G.count += 10 end)")
        .write("b.spec.luau", counts.formatted("b", 12));

    assertThat(project.json().verdicts()).isEqualTo(Map.of("a", "pass", "b", "pass"));
  }

  @Test
  void aTestThatIsDeclaredTooLateToRunFailsItsSpec() {
    spec("it('t', function() require('@lune/task').defer(function() it('late', error) end) end)");

    assertThat(project.json("--backend", "lune").exits(1).message("(error)"))
        .contains("it(...) cannot be called");
  }

  @Test
  void theProjectsOwnCoreHasItsSetUpAndALimitForEachTest() {
    project
        .write(
            "troupe.toml",
            """
            settings.core = "core.luau"
            [suites.unit]
            include = ["*.spec.luau"]
            setup = ["setup.luau"]
            backend = "lune"
            timeout_ms = 1500
            """)
        .write(
            "core.luau",
            """
            local names = {}
            return { reset = function() names = {} end, it = function(name) table.insert(names, name) end, run = function(emit)
              for _, name in names do
                emit({ kind = "test_start", path = {}, name = name })
                require("@lune/task").wait(0.6)
                emit({ kind = "test_pass", path = {}, name = name, durationMs = 600 })
              end
            end }
            """)
        .write("setup.luau", "require('@lest').it('a')");
    spec("it('b') it('c')");

    assertThat(project.json().verdicts()).isEqualTo(Map.of("a", "pass", "b", "pass", "c", "pass"));
  }
}
