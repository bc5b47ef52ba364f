package dev.troupe.debug;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.troupe.lunit.LunitSandbox;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DebuggerTest {
  private static final String CART =
      """
      local TAX = 2
      local Cart = {}
      function Cart.total(prices)
        local sum = 0
        for _, price in prices do
          -- each is taxed
          sum += price * TAX
        end
        return sum
      end
      return Cart
      """;

  private final Sandbox project;

  DebuggerTest(@TempDir Path temporary) {
    project =
        new Sandbox(temporary)
            .write("cart.luau", CART)
            .write(
                "cart.spec.luau",
                Sandbox.LEST
                    + """
        it('sums é', function()
          local total = require('./cart').total({ 1, 5, 7 })
          expect(total).toBe(26)
        end)
        """);
  }

  private static String valueOf(@Nullable JsonNode variable) {
    return requireNonNull(variable).path("value").asText();
  }

  @Test
  void stopsShowsAndSteps() {
    try (var debugger = new Debugger(project)) {
      assertThat(
              debugger
                  .breakAt(
                      "cart.luau", Map.of("line", 6, "condition", "price == 5"), Map.of("line", 99))
                  .toString())
          .contains("{\"verified\":true,\"line\":7}", "\"verified\":false");
      debugger.launch();
      assertThat(debugger.nextStop()).isEqualTo("breakpoint cart.luau:7 cart.spec.luau:2");
      assertThat(valueOf(debugger.scope(0).get("sum"))).isEqualTo("2");
      assertThat(valueOf(debugger.scope(1).get("TAX"))).isEqualTo("2");
      assertThat(valueOf(debugger.members(debugger.scope(0).get("prices")).get("[3]")))
          .isEqualTo("7");
      assertThat(debugger.evaluate(1, "'é' .. sum + price * TAX")).isEqualTo("\"é12\"");
      assertThat(debugger.evaluate(2, "typeof(expect)")).isEqualTo("\"function\"");
      assertThat(debugger.evaluate(1, "nothing.here")).contains("attempt to index nil");
      assertThat(debugger.after("stepOut")).isEqualTo("step cart.spec.luau:3");
      assertThat(debugger.finish()).isZero();
      assertThat(debugger.output()).contains("sums é", "1 passed");
    }
  }

  @Test
  void logPointsPrintAndDoNotStop() {
    try (var debugger = new Debugger(project)) {
      debugger.breakAt("cart.luau", Map.of("line", 7, "logMessage", "adding {price} to {sum}"));
      debugger.launch();
      assertThat(debugger.exitCode()).isZero();
      assertThat(debugger.output()).contains("adding 1 to 0\nadding 5 to 2\nadding 7 to 12\n");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        Sandbox.LEST + "%s",
        "return function() %s end",
        "local it = require('@pkg/JestGlobals').it %s"
      })
  void stopsWhereATestFails(String frame) {
    project.write(
        "cart.spec.luau",
        frame.formatted(
            "it('fails', function()\npcall(error)\nrequire('./cart').total({ 1, {} })\nend)"));
    try (var debugger = new Debugger(project)) {
      debugger.request("setExceptionBreakpoints", Map.of("filters", List.of("failures")));
      debugger.launch();
      assertThat(debugger.nextStop()).isEqualTo("exception cart.luau:7 cart.spec.luau:3");
      assertThat(debugger.event("stopped", 1).path("text").asText())
          .contains("attempt to perform arithmetic");
      assertThat(debugger.evaluate(1, "price")).isEqualTo("{}");
      assertThat(debugger.finish()).isEqualTo(1);
    }
  }

  @Test
  void stepsFollowAThreadAcrossYieldsWhileTimeStandsStill() {
    project
        .write("troupe.toml", "[suites.s]\ninclude = ['*.spec.lua']\ntimeout_ms = 2000")
        .write(
            "a.spec.lua",
            """
        local function rest()
          task.wait(1)
          return true
        end
        return function() it('waits', function()
          task.delay(0.5, function() print('meanwhile') end)
          local part, began = Instance.new('Part', workspace), os.clock()
          rest()
          rest()
          expect(os.clock() - began < 3.5).to.equal(true)
        end) end
        """);
    try (var debugger = new Debugger(project)) {
      debugger.breakAt("a.spec.lua", Map.of("line", 8));
      debugger.launch();
      assertThat(debugger.nextStop()).isEqualTo("breakpoint a.spec.lua:8");
      assertThat(valueOf(debugger.members(debugger.scope(0).get("part")).get("Anchored")))
          .isEqualTo("false");
      assertThat(project.run().exit()).as("another run goes on").isZero();
      LockSupport.parkNanos(Duration.ofMillis(2200).toNanos());
      assertThat(debugger.after("next")).isEqualTo("step a.spec.lua:9");
      assertThat(debugger.after("stepIn")).isEqualTo("step a.spec.lua:2 a.spec.lua:9");
      assertThat(debugger.after("next")).isEqualTo("step a.spec.lua:3 a.spec.lua:9");
      assertThat(debugger.finish()).isZero();
    }
  }

  @Test
  void aStackInAWorldNamesItsRealm() {
    project
        .write(
            "default.project.json",
            "{\"name\":\"g\",\"tree\":{\"$className\":\"DataModel\",\"ServerStorage\":{\"$path\":\"tests\"},\"StarterPlayer\":{\"StarterPlayerScripts\":{\"$path\":\"client\"}}}}")
        .write("client/Main.client.luau", "local me = game.Players.LocalPlayer\nerror(me.Name)")
        .write(
            "tests/a.spec.luau",
            "return function() it('joins', function() require('@troupe/world').new():startServer():join({ name = 'Ann' }) end) end");
    try (var debugger = new Debugger(project)) {
      debugger.request("setExceptionBreakpoints", Map.of("filters", List.of("failures")));
      debugger.breakAt("client/Main.client.luau", Map.of("line", 2));
      debugger.launch("tests");
      assertThat(debugger.nextStop()).isEqualTo("breakpoint Main.client.luau:2");
      assertThat(debugger.frames().getFirst().path("name").asText()).contains("Ann");
      assertThat(debugger.after("continue")).isEqualTo("exception Main.client.luau:2");
      assertThat(debugger.evaluate(1, "me.Name")).isEqualTo("\"Ann\"");
      assertThat(debugger.finish()).isEqualTo(1);
    }
  }

  @Test
  void lunitStopsInTheTypeScript(@TempDir Path folder) throws IOException {
    Sandbox lunit =
        LunitSandbox.create(folder, "@test/debug")
            .write(
                "src/a.test.ts",
                """
        import { Assert, Test } from "@rbxts/lunit";

        class Sums {
          @Test public adds() {
            const doubled = [1, 2].map((each) => each * 2);
            Assert.equal(doubled[1], 5);
          }
        }
        export = Sums;
        """);
    try (var debugger = new Debugger(lunit)) {
      debugger.request("setExceptionBreakpoints", Map.of("filters", List.of("failures")));
      debugger.breakAt("src/a.test.ts", Map.of("line", 6));
      debugger.launch();
      assertThat(debugger.nextStop()).startsWith("breakpoint a.test.ts:6");
      assertThat(debugger.evaluate(1, "doubled")).isEqualTo("{ 2, 4 }");
      assertThat(debugger.after("continue")).startsWith("exception").contains("a.test.ts:6");
      assertThat(debugger.finish()).isEqualTo(1);
    }
  }

  @Test
  void pausesALoopAndEndsWhenItsClientVanishes() {
    project
        .write("troupe.toml", "[settings]\ntimeout_ms = 600000")
        .write(
            "cart.spec.luau",
            Sandbox.LEST
                + "it('spins', function() print('spinning')\nwhile true do local _ = 1 end end)");
    Running client = project.launch("debug");
    var debugger = new Debugger(project, client);
    debugger.launch();
    client.awaitText("spinning", 1);
    assertThat(debugger.after("pause")).isEqualTo("pause cart.spec.luau:2");
    client.process().destroyForcibly();
    Running.await(
        () -> "the run to end",
        () -> project.launch("daemon", "status").finish().out().contains("with 0 under way"));
    project.launch("daemon", "stop").finish().exits(0);
  }

  @Test
  void anotherBackendIsRefused() {
    try (var debugger = new Debugger(project)) {
      debugger.launch("--backend", "lune");
      assertThat(debugger.exitCode()).isEqualTo(2);
      assertThat(debugger.output()).contains("--backend native");
    }
  }

  @Test
  void aFolderIsDebuggedBesideASuiteOnAnotherBackend() {
    project
        .write(
            "troupe.toml",
            "suites.unit.include = ['unit/*']\nsuites.io = { include = ['io/*'], backend = 'lune' }")
        .write("unit/a.spec.luau", Sandbox.LEST + "it('a', function() end)")
        .write("io/b.spec.luau", Sandbox.LEST + "it('b', function() end)");
    for (var exit : Map.of("./unit", 0, "./io", 2).entrySet()) {
      try (var debugger = new Debugger(project)) {
        debugger.launch(exit.getKey());
        assertThat(debugger.exitCode()).as(debugger.output()).isEqualTo(exit.getValue());
      }
    }
  }

  @Test
  void aBadRequestIsRefusedInPlainWords() {
    try (var debugger = new Debugger(project)) {
      assertThat(debugger.request("setBreakpoints", Map.of()).toString())
          .contains("is missing")
          .doesNotContain("java.");
      assertThat(debugger.request("restart", Map.of()).toString()).contains("does not support");
      assertThat(debugger.evaluate(1, "1")).contains("pause them first");
    }
  }
}
