package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoverageTest {
  private static final String MODULE =
      """
      local M = {}
      function M.sum(list)
      	local total = 0
      	for _, n in list or {} do
      		if n < 0 then continue end
      		total += if n > 9 then 9 else n
      	end
      	return total
      end
      function M.unused() return 1 end
      M.noop = function() end
      return M
      """;

  private Sandbox sandbox;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    sandbox =
        new Sandbox(folder)
            .write("m.luau", MODULE)
            .write(
                "a.spec.luau",
                LEST + "local M = require('./m') it('a', function() M.sum({ 1, 2 }) M.noop() end)");
  }

  private String lcov(String backend) {
    return sandbox.run("--backend", backend, "--coverage-format", "lcov").exits(0).out();
  }

  @Test
  void whatLinesHideIsCountedTheSameOnNativeAndLune() {
    assertThat(lcov("native").replace('\n', ' '))
        .isEqualTo(
            "TN: SF:m.luau FN:2,M.sum FN:10,M.unused FN:11,M.noop"
                + " FNDA:1,M.sum FNDA:0,M.unused FNDA:1,M.noop FNF:3 FNH:2"
                + " BRDA:4,0,0,1 BRDA:4,0,1,0 BRDA:5,1,0,0 BRDA:5,1,1,2 BRDA:6,2,0,0 BRDA:6,2,1,2"
                + " BRF:6 BRH:3 DA:1,1 DA:2,1 DA:3,1 DA:4,1 DA:5,2 DA:6,2 DA:8,1 DA:10,1 DA:11,1"
                + " DA:12,1 LF:10 LH:10 end_of_record ");
    assertThat(lcov("lune")).isEqualTo(lcov("native"));
  }

  @Test
  void eachMeasureHasItsOwnMinimum() {
    assertThat(sandbox.run("--min", "100", "--min-branches", "50").exits(0).out())
        .contains("3/6  50.0%", "a branch on 4-6; never called: M.unused on 10");
    assertThat(sandbox.run("--min-branches", "51").exits(1).err()).contains("ranch coverage is 50");
    sandbox.write("troupe.toml", "suites.unit.include = ['a.*']\ncoverage.min_functions = 70");
    assertThat(sandbox.run().exits(1).err()).contains("unction coverage is 66.66%");
    sandbox.run("--min-functions", "60").exits(0);
  }

  @Test
  void commentsLeaveCodeOutButStringsDoNot() {
    sandbox.write(
        "m.luau",
        """
        local M = { text = "-- coverage: ignore file" }
        function M.sum(list)
        	if not list then
        		-- coverage: ignore next
        		error("no list")
        	end
        	if #list > 9 then return end -- coverage: ignore line
        end
        -- coverage: ignore next
        function M.unused()
        	return 1
        end
        -- coverage: ignore start
        function M.other() end
        -- coverage: ignore stop
        function M.noop() end
        return M
        """);
    assertThat(lcov("native")).contains("FNF:2\nFNH:2", "BRF:1\nBRH:1", "LF:5\nLH:5");
    sandbox.write("m.luau", "-- coverage: ignore file\r\n" + MODULE);
    assertThat(lcov("native")).isEmpty();
  }

  @Test
  void mappedScriptsThatNothingLoadsAreCounted() {
    sandbox
        .write(
            "default.project.json",
            "{\"name\":\"x\",\"tree\":{\"$className\":\"DataModel\",\"ReplicatedStorage\":{\"$path\":\"src\"}}}")
        .write(
            "troupe.toml", "suites.unit = { include = ['src/*.spec.luau'], framework = 'testez' }")
        .write("src/used.luau", "return 1")
        .write("src/idle.luau", "return 1")
        .write("src/main.server.luau", "print(1)")
        .write(
            "src/a.spec.luau",
            "return function() it('a', function() require(script.Parent.used) end) end");
    assertThat(sandbox.run("--coverage").exits(0).out())
        .contains("2 scripts of the Rojo project were never loaded");
  }

  @Test
  void thePageClaimsNoMoreThanWasMeasured() {
    String page = "coverage/index.html";
    sandbox.write(
        "m.luau",
        "local x = 0\n" + "x += 1\n".repeat(2500) + "if x == 0 then\nx = 1\nend\nreturn {}");
    sandbox.run("-t", "a", "--coverage-format", "html").exits(1);
    String first = sandbox.read(page);
    assertThat(first).contains("<b>99.9%</b>", "partial run", "failed 1 test");

    assertThat(sandbox.run("m.luau", "--coverage-format", "html").exits(2).err())
        .doesNotContainIgnoringCase("wrote");
    assertThat(sandbox.read(page)).isEqualTo(first);

    sandbox.write("a.spec.luau", LEST + "it('a', function() end)");
    sandbox.run("--coverage-format", "html").exits(0);
    assertThat(sandbox.read(page)).contains("Nothing was measured").doesNotContain("100.0%");
  }
}
