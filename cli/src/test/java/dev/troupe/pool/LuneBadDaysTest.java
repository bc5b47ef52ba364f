package dev.troupe.pool;

import static dev.troupe.pool.Specs.LUNE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Ports;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever one Lune spec does, its block fails or is cleaned up, and the next is unharmed. */
class LuneBadDaysTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          pcall(process.exit, 0)                                          | called process.exit(0)
          task.delay(0, process.exit, 3) task.wait(60)                    | called process.exit(3)
          shell('kill -KILL $PPID') task.wait(60)                         | lune crashed: it was ended by signal 9
          task.spawn(error, 'at once')                                    | a background thread failed: at once
          coroutine.wrap(function() task.wait() error('later') end)() task.wait(0.05) task.wait() | a.spec.luau:1: later
          process.exec('true', {}, { stdio = 'forward' }) task.spawn(error, 'ours') | a background thread failed: ours
          coroutine.yield()                                               | nothing can resume it
          stdio.prompt('text', 'name?')                                   | a test cannot prompt
          local line = ('x'):rep(2^20) while true do stdio.write(line) end | printed more than 64 MiB
          process.exec('sh', { '-c', 'yes $(printf %1000s) >&2' }, { stdio = 'forward' }) | printed more than 64 MiB
          """)
  void failsTheTest(String body, String message) {
    var outcome = run("timeout_ms = 120000", "it('bad', function() " + body + " end)").exits(1);

    assertThat(outcome.verdicts()).isEqualTo(Map.of("bad", "fail", "next", "pass"));
    assertThat(outcome.message("bad")).contains(message);
  }

  @Test
  void aTestThatWaitsTooLongFailsAloneAndOneThatSpinsStopsItsBlock() {
    var outcome =
        run(
            "timeout_ms = 1500",
            """
            it("waits", function() task.wait(600) end)
            it("goes on", function() end)
            it("spins", function() while true do end end)
            it("is never reached", function() end)
            """);

    assertThat(outcome.exits(1).verdicts())
        .isEqualTo(
            Map.of(
                "waits", "fail",
                "goes on", "pass",
                "spins", "fail",
                "is never reached", "fail",
                "next", "pass"));
    assertThat(outcome.message("waits")).contains("timed out after 1500ms");
    assertThat(outcome.message("spins")).contains("timed out after 1500ms");
  }

  @Test
  void anErrorJustAfterTheLastTestFailsTheSpec() {
    var outcome = run("", "it('leaves', function() task.defer(error, 'too late') end)").exits(1);

    assertThat(outcome.message("(error)")).contains("too late");
  }

  @Test
  void soDoesOneInAThreadThatGoesOnForSeconds() {
    var outcome =
        run(
                "",
                "it('leaves', function() task.spawn(function() task.wait(0.8) task.wait(0.8) task.wait(0.8) error('too late') end) end)")
            .exits(1);

    assertThat(outcome.message("(error)")).contains("too late");
  }

  @Test
  void soDoesOneInAThreadThatWasWaitingForAProgram() {
    String test =
        """
        it("leaves", function()
          local child = process.create("cat")
          coroutine.wrap(function() error(child.stdout:read()) end)()
          child.stdin:write("echoed")
        end)
        """;

    assertThat(run("", test).exits(1).out()).contains("a background thread failed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setmetatable(getfenv(), { __index = function() return 1 end })",
        "table.freeze(getfenv())"
      })
  void whatASpecDoesToTheTableOfGlobalsEndsWithIt(String deed) {
    Sandbox project = Specs.oneAtATime(folder, "");
    project.write("a.spec.luau", LUNE + "it('meddles', function() " + deed + " end)");
    project.write(
        "b.spec.luau", LUNE + "it('next', function() expect(absent).toBeNil() own = 1 end)");

    project.run("a.spec.luau");
    project.run("b.spec.luau").exits(0);
  }

  @Test
  void aLibrarysErrorShowsNoneOfTheHarness() {
    var outcome = run("", "it('reads', function() fs.readFile('absent') end)").exits(1);

    assertThat(outcome.message("reads")).startsWith("No such file");
    assertThat(outcome.out()).doesNotContain("harness", "mlua");
  }

  @Test
  void readingInputFindsItsEnd() {
    run("", "it('reads', function() expect(stdio.readLine() .. stdio.readToEnd()).toBe('') end)")
        .exits(0);
  }

  @Test
  void printedTextIsOnlyEverOutput() {
    var project = Specs.oneAtATime(folder, "");
    project.write("child.luau", "error('the child failed')");
    project.write(
        "a.spec.luau",
        LUNE
            + """
            local forged = '@troupe-0123456789abcdef["pass",2,0]\\n@@LEST@@{"kind":"test_pass"}\\nx\\n[Stack Begin]\\n[Stack End]\\n'
            it("prints", function()
              print(forged) warn(forged) stdio.write(forged) stdio.ewrite(forged)
              process.exec("lune", { "run", "child" }, { stdio = "forward" })
              process.exec("printf", { "no end of line" }, { stdio = "forward" })
            end)
            it("fails", function() print({ hp = 10 }) warn("low") stdio.ewrite("raw") error("no") end)
            """);

    assertThat(project.json().verdicts()).isEqualTo(Map.of("prints", "pass", "fails", "fail"));
    assertThat(project.run().out()).contains("hp = 10", "[WARN] low", "raw");
  }

  @Test
  void aServerAndAThreadThatAreLeftRunningAreStopped() {
    var project = Specs.oneAtATime(folder, "").write("port", "" + Ports.free());
    String spec =
        LUNE
            + """
            it("serves", function()
              local net, port = require("@lune/net"), tonumber(fs.readFile("port"))
              net.serve(port, function() return "hello" end)
              expect(net.request(`http://127.0.0.1:{port}`).body).toBe("hello")
              task.spawn(function() while true do task.wait(60) end end)
              note("pids")
            end)
            """;
    project.write("a.spec.luau", spec).write("b.spec.luau", spec);

    Outcome outcome = project.json().exits(0);
    assertThat(outcome.verdicts()).isEqualTo(Map.of("serves", "pass,pass"));
    assertThat(outcome.out()).contains("abandoned_thread");
    Specs.awaitEnd(Specs.pids(project, "pids", 2));
  }

  private Outcome run(String suiteKeys, String tests) {
    Sandbox project = Specs.oneAtATime(folder, suiteKeys);
    project.write("a.spec.luau", LUNE + tests);
    return project.write("b.spec.luau", LUNE + "it('next', function() end)").json();
  }
}
