package dev.troupe.pool;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.project.process.Programs;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Lute adapter, against a stand-in that gives Lune the interface of Lute 1.0. */
class LuteTest {
  private static final Path STAND_IN =
      Sandbox.REPOSITORY.resolve("cli/src/test/resources/lute/stand_in.luau");

  @TempDir Path folder;

  @Test
  void runsTestEzAndJestWithoutSetfenv() {
    var project = Specs.oneAtATime(folder, "");
    Specs.install(
        project, "lute", "exec lune run " + Programs.quoted(STAND_IN.toString()) + " \"$@\"");
    String testEz =
        """
        return function()
          local counter = require("./counter")
          describe("inner", function()
            beforeEach(function() counter.n += 1 end)
            it("hooked", function() expect(counter.n).to.equal(1) expect(setfenv).to.equal(nil) end)
          end)
          it("wrong", function() expect(counter.n).to.equal(5) end)
        end
        """;
    project
        .write("counter.luau", "return { n = 0 }")
        .write("a.spec.luau", testEz)
        .write(
            "ab.spec.luau",
            "return function() it('climbs', function() print(script.Parent.counter) end) end")
        .write("b.spec.luau", testEz)
        .write(
            "c.spec.luau",
            """
            local G = require("@pkg/JestGlobals")
            G.it("spies", function()
              G.jest.spyOn(G.jest.globalEnv.math, "random").mockReturnValue(4)
              G.expect(math.random()).toBe(4)
            end)
            """);
    var outcome = project.json("--backend", "lute").exits(1);
    assertThat(outcome.verdicts())
        .as("%s", outcome)
        .isEqualTo(
            Map.of("hooked", "pass,pass", "wrong", "fail,fail", "spies", "pass", "climbs", "fail"));
    assertThat(outcome.message("climbs")).contains("on Lute", "another backend");
  }

  @Test
  void runsSpecsInIsolationAndSurvivesBadOnes() {
    var project = Specs.oneAtATime(folder, "");
    Specs.install(
        project, "lute", "exec lune run " + Programs.quoted(STAND_IN.toString()) + " \"$@\"");
    project.write("counter.luau", "count = (count or 0) + 1 return { n = count }");
    project.write("late.luau", "return 'é'");
    String good =
        LEST
            + """
            local counter, task = require("./counter"), require("@lute/task")
            it("is fresh", function()
              counter.n += 1
              task.delay(0.1, print)
              task.wait(0.001)
              expect({ counter.n, require("./" .. "late"), count }).toEqual({ 2, "é" })
            end)
            """;
    project.write("a.spec.luau", good).write("b.spec.luau", good);
    project.write(
        "c.spec.luau",
        LEST
            + """
            it("reads nothing", function() expect(require("@lute/io").read()).toBe("") end)
            it("spawns", function() require("@lute/task").spawn(error, "in a thread") end)
            it("is not Lune", function() require("@lune/fs") end)
            it("exits", function() require("@lute/process").exit(0) end)
            """);

    var outcome = project.json("--backend", "lute").exits(1);

    assertThat(outcome.verdicts())
        .isEqualTo(
            Map.of(
                "is fresh", "pass,pass",
                "reads nothing", "pass",
                "spawns", "fail",
                "is not Lune", "fail",
                "exits", "fail"));
    assertThat(outcome.message("spawns")).contains("in a thread");
    assertThat(outcome.message("exits")).contains("process.exit(0)");
  }
}
