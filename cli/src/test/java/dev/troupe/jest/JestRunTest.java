package dev.troupe.jest;

import static dev.troupe.jest.JestSpecs.JEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JestRunTest {
  /** The least of a promise: it settles after a second, and chains once. */
  private static final String PROMISE =
      """
      local function promise(ok, value)
        return { andThen = function(_, good, bad)
          return { andThen = function(_, resolve, reject)
            task.delay(1, function()
              local fine, thrown = pcall(if ok then good else bad, value)
              if fine then resolve() else reject(thrown) end
            end)
          end }
        end }
      end
      """;

  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "game:GetService('ReplicatedStorage').DevPackages.JestGlobals",
        "game.ReplicatedStorage:WaitForChild('Packages'):WaitForChild('JestGlobals')",
        "game.ReplicatedStorage.Packages.Dev.JestGlobals",
        "script.Parent.Installed.JestGlobals",
        "script.Parent.rbxts['jest-globals'].src",
        "'./Installed/JestGlobals'",
        "'@Packages/JestGlobals'",
        "'@pkg/@jsdotlua/jest-globals'"
      })
  void theGlobalsAreFoundInstalledOrNot(String spelling) {
    project
        .write("Installed/JestGlobals.lua", "error('the real file only raises')")
        .write("rbxts/jest-globals/src/init.lua", "error('the real file only raises')")
        .write("a.test.lua", "require(" + spelling + ").it('t', function() end)");
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("t");
  }

  @Test
  void hooksRunInJestsOrderAndShareTheContext() {
    JestSpecs.run(
            project,
            """
            local log = ""
            local function note(text) return function() log ..= text return "a hook may return" end end
            G.beforeEach(function(context) context.text = "t" log ..= "b" end) G.afterEach(note("y"))
            describe("d", function()
              G.beforeAll(note("a")) G.afterAll(note("1")) G.afterAll(note("2"))
              G.afterEach(note("w")) G.afterEach(note("x"))
              test("t", function(context) log ..= context.text end)
            end)
            describe.skip("s", function() G.beforeAll(note("!")) test("u", error) end)
            G.afterAll(function() expect(log).toBe("abtwxy12") end)
            """)
        .exits(0);
  }

  @Test
  void aThrowInAnyHookIsRed() {
    Outcome outcome =
        JestSpecs.run(
            project,
            """
            for _, kind in { "beforeAll", "beforeEach", "afterEach", "afterAll" } do
              describe(kind, function() G[kind](function() error(kind .. " broke") end) test(kind, function() end) end)
            end
            """);
    for (String kind : List.of("beforeAll", "beforeEach", "afterEach")) {
      assertThat(outcome.message(kind)).contains(kind + " broke");
    }
    assertThat(outcome.exits(1).message("(afterAll)")).contains("afterAll broke");
  }

  @Test
  void aSpecThatDeclaresNothingOrRaisesFailsToLoad() {
    project.write("b.spec.lua", JEST + "test('fine', function() end)");
    assertThat(JestSpecs.run(project, "describe('d', function() end)").exits(1).message("(load)"))
        .contains("declares no test");
    assertThat(
            JestSpecs.run(project, "describe('d', function() error('in the body') end)")
                .message("(load)"))
        .contains("in the body");
  }

  @Test
  void marksDecideWhatRuns() {
    assertThat(
            JestSpecs.run(
                    project,
                    """
                    local function pass() end
                    test("plain", pass) test.todo("todo") G.xit("skipped", error)
                    describe.only("narrowed", function() test("beside", error) test.only("only", pass) end)
                    G.fdescribe("whole", function()
                      test("twice", pass) test("twice", pass)
                      test.failing("fails", error) test.failing("passes", pass)
                    end)
                    """)
                .verdicts())
        .containsOnly(
            entry("plain", "skip"),
            entry("todo", "skip"),
            entry("skipped", "skip"),
            entry("beside", "skip"),
            entry("only", "pass"),
            entry("twice", "pass,pass"),
            entry("fails", "pass"),
            entry("passes", "fail"));
  }

  @Test
  void eachNamesAndFeedsEveryRow() {
    assertThat(
            JestSpecs.run(
                    project,
                    """
                    test.each({ { 1, 2.5, "x" }, { 2, 1.5, "y" } })("%#: %d + %i is 3, 100%% %s", function(a, b) expect(a + b).toBe(3.5) end)
                    test.each({ "s" })("%j", function(s) expect(s).toBe("s") end)
                    test.each({ { { a = 1 } } })("%p", function(t) expect(t.a).toBe(1) end)
                    test.each({ { user = { name = "Ada" } } })("hello $user.name.", function(row) assert(row.user) end)
                    test.each("a | b", { 1, 2 })("$a and $b", function(row) expect(row).toEqual({ a = 1, b = 2 }) end)
                    describe.each({ 4 })("group %d", function(n) test("inner " .. n, function() end) end)
                    """)
                .exits(0)
                .verdicts())
        .containsOnlyKeys(
            "1: 1 + 2 is 3, 100% x",
            "2: 2 + 1 is 3, 100% y", "\"s\"", "{\"a\": 1}", "hello Ada.", "1 and 2", "inner 4");
  }

  @Test
  void doneIsAwaitedAndItsAbsenceExplained() {
    Outcome outcome =
        JestSpecs.run(
            project,
            """
            test("called", function(_, done) task.delay(1, done) end)
            test("never", function(_, done) end)
            test("reason", function(_, done) task.defer(done, "it broke") end)
            test("twice", function(_, done) done() done() end)
            test("late", function(_, done) done() task.delay(1, done, "too late") end)
            test("thread", function(_, done) task.delay(1, function() expect(1).toBe(2) done() end) end)
            test("limit", function(_, done) task.delay(1, done) end, 500)
            test("slow", function() task.wait(1) end, 500)
            test("within", function() task.wait(1) end, 2000)
            test("value", function() return 1 end)
            test("nested", function() test("inner", print) end)
            """);
    assertThat(outcome.verdicts()).contains(entry("called", "pass"), entry("within", "pass"));
    assertThat(outcome.message("never")).contains("`done`", "never called");
    assertThat(outcome.message("reason")).contains("it broke");
    assertThat(outcome.message("late")).contains("too late");
    assertThat(outcome.message("twice")).contains("more than once");
    assertThat(outcome.message("thread")).isEqualTo("expected 1 to be 2");
    assertThat(outcome.message("limit")).contains("timed out after 500ms", "`done`");
    assertThat(outcome.message("slow")).contains("timed out after 500ms");
    assertThat(outcome.message("value")).contains("only a promise");
    assertThat(outcome.message("nested")).contains("inside a test");
  }

  @Test
  void fakeTimersAreMocksAndEndlessPollingFailsOnTheVirtualClock() {
    Outcome outcome =
        JestSpecs.run(
            project,
            """
            test("counts", function()
              jest.useFakeTimers()
              task.delay(30, print)
              expect(task.delay).toHaveBeenLastCalledWith(30, print)
              jest.resetAllMocks()
              jest.useRealTimers()
              expect(task.wait(1)).toBeGreaterThan(0.9)
            end)
            test("polls", function() repeat task.wait(0.1) until false end)
            """);

    assertThat(outcome.verdicts()).containsEntry("counts", "pass");
    assertThat(outcome.message("polls")).contains("had not ended after 36000 frames");
  }

  @Test
  void promisesAreAwaited() {
    JestSpecs.check(
        project,
        PROMISE,
        """
        + return expect(promise(true, 1)).resolves.toBe(1)
        - return expect(promise(true, 1)).resolves.never.toBe(1)
        - return expect(promise(false, 1)).resolves.toBe(1)
        - return expect(promise(false, "no luck")).rejects.toThrow("luck")
        + return expect(promise(false, setmetatable({ name = "Error", message = "no luck", stack = "" }, {}))).rejects.toThrow("luck")
        - return expect(promise(true, 1)).rejects.toBe(1)
        - return expect(1).resolves.toBe(1)
        - return { andThen = function() end }
        """);
  }

  @Test
  void aRetriedTestKeepsOnlyItsLastAttempt() {
    Outcome outcome =
        JestSpecs.run(
            project,
            """
            jest.retryTimes(2)
            local runs = 0
            test("third time", function() runs += 1 expect(runs).toMatchSnapshot() expect(runs).toBe(3) end)
            test("never", error)
            """);
    assertThat(outcome.verdicts()).isEqualTo(Map.of("third time", "pass", "never", "fail"));
    assertThat(project.read("__snapshots__/a.spec.snap.lua"))
        .contains("third time 1]=] ] = [=[\n3]=]");
  }

  @Test
  void aSpecForVersionTwoRunsUnderTestEz() {
    project
        .write("init.spec.lua", "return function() beforeAll(function(c) c.n = 1 end) end")
        .write(
            "a.spec.lua",
            """
            return function()
              local jestExpect = require(script.Parent.Dev.JestGlobals).expect
              it("t", function(context) jestExpect({ context.n }).toEqual({ 1 }) end)
            end
            """);
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("t");
  }

  @ParameterizedTest
  @CsvSource({"native, plain", "lune, plain", "lune, roblox"})
  void otherBackendsAndHostsAgree(String backend, String host) {
    project.write(
        "troupe.toml",
        "[suites.s]\ninclude = ['*.spec.lua']\nbackend = '%s'\nhost = '%s'"
            .formatted(backend, host));
    project
        .write("dep.lua", "return os.time")
        .write("jest.config.lua", "return { testTimeout = 60000 }");
    JestSpecs.check(
        project,
        "",
        """
        + local now = require("./dep") jest.useFakeTimers().setSystemTime(5) expect(now()).toBe(5)
        + jest.mock("./dep", function() return 1 end) expect(require("./dep")).toBe(1)
        + local s = jest.spyOn(jest.globalEnv, "print") print(1) expect(s).toBeCalledWith(1)
        + expect({ 1 }).toMatchSnapshot()
        - expect({ 1 }).toEqual({ 2 })
        """);
  }

  @Test
  void theExamplePasses() {
    String config = Sandbox.REPOSITORY.resolve("examples/jest").toString();
    assertThat(
            project.setEnv("CI", "1").json("--config", config + "/troupe.toml").exits(0).verdicts())
        .isNotEmpty();
  }
}
