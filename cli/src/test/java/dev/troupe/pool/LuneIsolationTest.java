package dev.troupe.pool;

import static dev.troupe.pool.Specs.LUNE;
import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A process runs many blocks and many runs, and none of them may be able to tell. */
class LuneIsolationTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"1", "0"})
  void eachBlockFindsModulesAndGlobalsFresh(String optimise) {
    var project = Specs.oneAtATime(folder, "").setEnv("TROUPE_OPTIMISE", optimise);
    project.write("counter.luau", "return { n = 0 }");
    project.write("reader.luau", "return function() return leaked, os.time() end");
    project.write("pure.luau", "return function() return type(tostring) end");
    String clean =
        """
        local counter = require("./counter")
        it("starts clean", function()
          counter.n += 1
          expect(counter.n).toBe(1)
          expect((require("./reader")())).toBeNil()
          expect(select(2, require("./reader")())).toBeGreaterThan(1e9)
          expect(require("./pure")()).toBe("function")
          expect({ next(_G), getmetatable(_G), process.env.LEAKED }).toEqual({})
          note("pids")
        end)
        """;
    var messes =
        new String[] {
          "leaked, os = 1, { time = function() return 7 end } expect({ require('./reader')() }).toEqual({ 1, 7 })",
          "_G.x, process.env.LEAKED = 1, '1' setmetatable(_G, {})",
          "setfenv(require('./pure'), { type = type }) expect(require('./pure')()).toBe('nil')",
          "getfenv().leaked = 2 expect((require('./reader')())).toBe(2)",
          "loadstring('leaked = 3')() require('@lune/luau').load('print, require = nil')()",
        };
    for (int i = 0; i < messes.length; i++) {
      project.write(i + "a.spec.luau", LUNE + clean);
      project.write(
          i + "b.spec.luau", LUNE + "it('makes a mess', function() " + messes[i] + " end)");
    }
    project.write("z.spec.luau", LUNE + clean);

    project.run().exits(0);
    project.run().exits(0);

    assertThat(Specs.pids(project, "pids", 12).stream().distinct()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table.freeze(_G)",
        "getfenv()['not a name'] = 1",
        "require('@lune/roblox').implementMethod('Part', 'Leak', function() end)",
        "task.delay(60, print)"
      })
  void aProcessThatCannotBeCleanedIsReplaced(String mess) {
    var project = Specs.oneAtATime(folder, "");
    project.write("a.spec.luau", LUNE + "it('a', function() note('pids') " + mess + " end)");
    project.write("b.spec.luau", LUNE + "it('b', function() note('pids') _G.x = 1 end)");

    project.run().exits(0);

    var pids = Specs.pids(project, "pids", 2);
    assertThat(pids).doesNotHaveDuplicates();
    Specs.awaitEnd(pids.subList(0, 1));
  }

  @Test
  void aWarmProcessSeesEditsMovedModulesAndANewEnvironment() {
    var project = Specs.oneAtATime(folder, "").setEnv("FLAVOUR", "plain");
    project.write(".luaurc", "{ \"aliases\": { \"lib\": \"./old\" } }");
    project.write("old/name.luau", "return 'aa'").write("new/name.luau", "return 'cc'");
    project.write(
        "a.spec.luau",
        LUNE
            + "it(require('@lib/name') .. require('@lib/' .. 'name') .. process.env.FLAVOUR,"
            + " function() note('pids') end)");

    assertThat(project.json().verdicts()).containsOnlyKeys("aaaaplain");
    assertThat(project.write("old/name.luau", "return 'bb'").json().verdicts())
        .containsOnlyKeys("bbbbplain");
    project.write(".luaurc", "{ \"aliases\": { \"lib\": \"./new\" } }");
    assertThat(project.json().verdicts()).containsOnlyKeys("ccccplain");
    assertThat(Specs.pids(project, "pids", 3).stream().distinct()).hasSize(1);
    assertThat(project.setEnv("FLAVOUR", "salt").json().verdicts()).containsOnlyKeys("ccccsalt");
  }

  @Test
  void aSpecMayRequireWhatItOrAnEarlierSpecWrote() {
    var project = Specs.oneAtATime(folder, "").write("stale.luau", "return 'old'");
    String check = "expect({ require('./made'), require('./stale') }).toEqual({ 'made', 'new' })";
    project.write(
        "a.spec.luau",
        LUNE
            + "it('a', function() fs.writeFile('made.luau', 'return \"made\"') "
            + "fs.writeFile('stale.luau', 'return \"new\"') "
            + check
            + " end)");
    project.write("b.spec.luau", LUNE + "it('b', function() " + check + " end)");

    assertThat(project.json().exits(0).verdicts()).hasSize(2);
  }

  @Test
  void sourceRunsAsWritten() {
    var project = Specs.oneAtATime(folder, "");
    String locals =
        IntStream.range(0, 200)
            .mapToObj(i -> "local v" + i + " = {}\n")
            .collect(Collectors.joining());
    project.write("full.luau", locals + "return select('#', ...) + debug.info(1, 'l')");
    project.write("saved.luau", "\uFEFF--!strict\r\nreturn 'é😀'\r\n");
    project.write("run.luau", "#!/usr/bin/env lune\nreturn debug.info(1, 'l')");
    project.write("broken.luau", "\nlocal = 3");
    project.write(
        "a.spec.luau",
        LEST
            + """
            it("loads", function()
              expect({ require("./full"), #require("./saved"), require("./run") }).toEqual({ 201, 6, 2 })
            end)
            it("requires where nothing can yield", function()
              local lazy = setmetatable({}, { __index = function(_, name) return require("./" .. name) end })
              expect(lazy.late).toBe("late")
              expect(select(2, pcall(require, "./" .. "late"))).toBe("late")
            end)
            it("broken", function() require("./broken") end)
            it("absent", function() require("./absent") end)
            it("bytes \\255\\0\\"\\n", function() end)
            """);
    project.write("late.luau", "return 'late'");

    var outcome = project.json().exits(1);

    assertThat(outcome.verdicts())
        .isEqualTo(
            Map.of(
                "loads", "pass",
                "requires where nothing can yield", "pass",
                "broken", "fail",
                "absent", "fail",
                "bytes \uFFFD\0\"\n", "pass"));
    assertThat(outcome.message("broken")).startsWith("broken.luau:2: Expected identifier");
    assertThat(outcome.message("absent")).contains("cannot resolve require(\"./absent\")");
  }

  @Test
  void aModuleLargerThanEveryBufferOnTheWayArrives() {
    var project = Specs.oneAtATime(folder, "");
    project.write("huge.luau", "return '" + "x".repeat(12_000_000) + "'");
    project.write(
        "a.spec.luau",
        LEST + "it('a', function() expect(#require('./' .. 'huge')).toBe(12e6) end)");

    project.run().exits(0);
  }

  @Test
  void underTheRobloxHostEachModuleHasGlobalsOfItsOwn() {
    var project = Specs.oneAtATime(folder, "host = \"roblox\"\nframework = \"lest\"\n");
    project.write(
        "default.project.json", "{ \"name\": \"lib\", \"tree\": { \"$path\": \"src\" } }");
    project.write(
        "src/one.luau", "count = (count or 0) + 1 return { count, getfenv().script.Name }");
    String spec =
        LEST
            + """
            it("own", function()
              expect(require("./src/one")).toEqual({ 1, "one" })
              expect({ count, _G.seen }).toEqual({})
              _G.seen = true
            end)
            """;
    project.write("a.spec.luau", spec).write("b.spec.luau", spec);

    assertThat(project.json().exits(0).verdicts()).isEqualTo(Map.of("own", "pass,pass"));
  }
}
