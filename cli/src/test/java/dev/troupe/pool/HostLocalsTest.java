package dev.troupe.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.lunit.LunitSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Lunit project's modules get the host's globals as locals, and must not be able to tell. */
class HostLocalsTest {
  private static final String CHECK =
      """
      export type Nothing = nil
      local function load(name) return require(script.Parent[name]) end
      return function()
        assert(load("full") == "full 0 201", load("full"))
        assert(load("crowded") == "crowded")
        assert(load("assigns") == 1 and count == nil and _G.seen == nil)
        _G.seen = true
        assert(typeof(Vector3.one) == "Vector3" and typeof(script) == "Instance")
        assert(load("reflects") == "reflects")
        -- Only a module with locals runs over globals that lack its script.
        print("has locals:", load("globalsOf")(load).script == nil)
      end -- with no end of line""";

  @TempDir Path folder;

  @Test
  void modulesRunAsWrittenWithAndWithoutThem() throws IOException {
    var project = LunitSandbox.create(folder, "@test/locals");
    project.write("src/check.luau", CHECK);
    project.write("src/check.d.ts", "declare function check(): void; export = check;");
    project.write(
        "src/full.luau",
        each("local v%d = {}\n")
            + "return `{script.Name} {select('#', ...)} {debug.info(1, 'l')}`");
    project.write(
        "src/crowded.luau",
        each("local v%d = {}\n")
            + "return (function() return script.Name, {"
            + each("v%d,")
            + "} end)()");
    project.write("src/assigns.luau", "count = (count or 0) + 1 return count");
    project.write("src/reflects.luau", "return getfenv().script.Name");
    project.write("src/globalsOf.luau", "return function(fn) return getfenv(fn) end");
    for (String name : new String[] {"a", "b"}) {
      project.write(
          "src/" + name + ".test.ts",
          """
          import { Test } from "@rbxts/lunit"; import check from "./check";
          class Subject { @Test public works() { check(); } }
          export = Subject;
          """);
    }

    for (String optimise : new String[] {"1", "0"}) {
      var outcome =
          project.setEnv("TROUPE_OPTIMISE", optimise).run("--backend", "lune", "--workers", "1");

      assertThat(outcome.exits(0).out()).contains("2 passed", "\t" + optimise.equals("1"));
    }
  }

  private static String each(String format) {
    return IntStream.range(0, 200).mapToObj(format::formatted).collect(Collectors.joining());
  }
}
