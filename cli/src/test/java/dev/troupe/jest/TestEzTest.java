package dev.troupe.jest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestEzTest {
  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @Test
  void everyExpectationPassesAndFailsWhenItShould() {
    var verdicts =
        run("""
            local function boom() error("a.b") end
            for name, check in {
              ["+equal"] = function() expect(1).to.equal(1).never.to.equal(2).to.be.ok() end,
              ["-equal is not deep"] = function() expect({}).to.equal({}) end,
              ["+colon"] = function() expect(1).to:equal(1) end,
              ["+two nevers"] = function() expect(nil).never.never.equal(nil) end,
              ["+false is ok"] = function() expect(false).to.be.ok() end,
              ["-nil is not"] = function() expect(nil).to.be.ok() end,
              ["+type"] = function() expect(script).to.be.a("userdata").never.an("Instance") end,
              ["-type"] = function() expect(1).to.be.a("string") end,
              ["+near"] = function() expect(1 + 1e-8).near(1); expect(1).near(2, 1) end,
              ["-near"] = function() expect(1.001).to.be.near(1) end,
              ["-near a string"] = function() expect("1").never.near(5) end,
              ["+throw"] = function() expect(boom).throw().throw("a.b").never.throw("a%.") end,
              ["-throw"] = function() expect(function() end).to.throw() end,
              ["-never throw"] = function() expect(boom).never.to.throw() end,
              ["+caught"] = function() assert(type(select(2, pcall(expect(1).equal, 2))) == "string") end,
              ["+getfenv"] = function() assert(getfenv().expect and _G.__TESTEZ_RUNNING_TEST__) end,
              ["+yields"] = function() task.wait(3600) return "ignored" end,
            } do it(name, check) end
            """)
            .verdicts();
    assertThat(verdicts)
        .hasSize(17)
        .allSatisfy(
            (name, verdict) ->
                assertThat(verdict).as(name).isEqualTo(name.startsWith("+") ? "pass" : "fail"));
  }

  @Test
  void aFailureHasBothValuesAndItsLine() {
    var failure = run("it('t', function()\nexpect(1).to.equal(2) end)").result("t").path("failure");
    assertThat(failure.path("type").asText()).isEqualTo("assertion");
    assertThat(failure.path("expected").asText() + failure.path("received").asText())
        .isEqualTo("21");
    assertThat(failure.path("line").asInt()).isEqualTo(2);
  }

  @Test
  void hooksRunInTheirOrderWhereverTheyStand() {
    run("""
        local log = ""
        local function note(text) return function() log ..= text end end
        describe("d", function()
          it("t", note("t"))
          beforeEach(note("c")) afterEach(note("x")) afterEach(note("w"))
          beforeAll(note("a")) afterAll(note("1")) afterAll(note("2"))
        end)
        describeSKIP("s", function() beforeAll(note("3")) it("u", note("!")) end)
        describe("empty", function() afterAll(note("4")) end)
        beforeEach(note("b")) afterEach(note("y"))
        afterAll(function() expect(log).to.equal("abctwxy1234") end)
        """)
        .exits(0);
  }

  @Test
  void aThrowInAnyHookOrBodyIsRed() {
    Outcome outcome =
        run("""
            describe("a", function()
              beforeAll(function() error("first") end) it("below", function() end)
            end)
            describe("b", function()
              beforeEach(function() error("second") end) afterEach(function() error("unseen") end)
              it("each", function() end)
            end)
            describe("c", function()
              afterEach(function() error("third") end) it("both", function() error("own") end)
            end)
            describe("d", function() afterAll(function() error("fourth") end) end)
            describe("e", function() it("kept", function() end) error("fifth") end)
            describe("f", function() it("twice", function() end) it("twice", function() end) end)
            """)
            .exits(1);
    assertThat(outcome.message("beforeAll")).contains("first");
    assertThat(outcome.message("each")).contains("second").doesNotContain("unseen");
    assertThat(outcome.message("both")).contains("own", "third");
    assertThat(outcome.message("afterAll")).contains("fourth");
    assertThat(outcome.message("(describe e)")).contains("fifth");
    assertThat(outcome.message("(describe f)")).contains("duplicate test name: 'twice'");
    assertThat(outcome.verdicts()).contains(entry("below", "skip"), entry("kept", "pass"));
  }

  @Test
  void failAndThreadsFailTheirTestWithoutStoppingIt() {
    Outcome outcome =
        run(
            """
            local reached = false
            it("fail", function() fail("on purpose") reached = true end)
            it("delayed", function() task.delay(1, function() expect(1).to.equal(2) end) task.wait(2) end)
            it("after", function() expect(reached).to.equal(true) end)
            """);
    assertThat(outcome.message("fail")).isEqualTo("on purpose");
    assertThat(outcome.message("delayed")).isEqualTo("expected 1 to equal 2");
    assertThat(outcome.verdicts()).containsEntry("after", "pass");
  }

  @Test
  void contextAndMatchersAreScopedAndSetOnce() {
    run("""
        local function even(value) return { pass = value % 2 == 0, message = "odd" } end
        beforeAll(function(context) context.outer = 1 expect.extend({ even = even }) end)
        beforeEach(function(context) context.own = 2 end)
        it("first", function(context)
          expect(context.outer + context.own).never.to.be.even()
          expect(function() expect(1).to.be.even() end).to.throw("odd")
          expect(function() context.outer = 2 end).to.throw("Cannot reassign")
          expect(function() expect.extend({ even = even }) end).to.throw("Cannot reassign")
          expect(function() expect.extend({ ok = even }) end).to.throw("Cannot overwrite")
          context.leak = true expect.extend({ leak = even })
        end)
        it("second", function(context) assert(context.leak == nil and expect(1).leak == nil) end)
        expect(function() expect.extend({}) end).to.throw("describe")
        """)
        .exits(0);
  }

  @Test
  void theNearestMarkWinsAndFocusStaysInItsFile() {
    project.write("b.spec.lua", spec("it('elsewhere', function() end)"));
    assertThat(
            run("""
                local function pass() end
                it("plain", pass) itFIXME("broken", pass)
                describe("s", function() it("skipped", pass) fit("rescued", pass) SKIP() end)
                describe("f", function() FOCUS() it("focused", pass) xit("dropped", pass) end)
                """)
                .verdicts())
        .isEqualTo(
            Map.of(
                "plain",
                "skip",
                "broken",
                "skip",
                "skipped",
                "skip",
                "rescued",
                "pass",
                "focused",
                "pass",
                "dropped",
                "skip",
                "elsewhere",
                "pass"));
    assertThat(project.setEnv("CI", "1").run().exits(1).toString()).contains("--allow-only");
  }

  @Test
  void initSpecsReachEverySpecBelowAndRunTheirOwnTestsOnce() {
    String path = "it('%s', function(context) expect(context.path).to.equal('%s') end)";
    project
        .write(
            "init.spec.lua",
            spec("beforeAll(function(c) c.top = 'top' end) it('own', function() end)"))
        .write("a.spec/init.lua", spec("beforeEach(function(c) c.path = c.top .. '/a' end)"))
        .write("a.spec/x.spec.lua", spec(path.formatted("x", "top/a")))
        .write("a.spec/b/y.spec.lua", spec(path.formatted("y", "top/a")))
        .write("off/init.spec.luau", spec("SKIP()"))
        .write("off/z.spec.lua", spec(path.formatted("z", "")));
    assertThat(project.json().exits(0).verdicts())
        .isEqualTo(Map.of("own", "pass", "x", "pass", "y", "pass", "z", "skip"));
    assertThat(project.json("a.spec/x.spec.lua").exits(0).verdicts()).containsOnlyKeys("x");
    project.write("init.spec.lua", spec("error('broken above')"));
    assertThat(project.json("off/z.spec.lua").exits(1).message("(describe)"))
        .contains("broken above");
  }

  @Test
  void aChangedOrDeletedInitSpecSelectsTheSpecsBelowIt() throws IOException {
    project
        .write(
            "troupe.toml",
            "[suites.s]\ninclude = ['**/*.spec.lua']\nframework = 'testez'\nhost = 'plain'")
        .write("a/init.spec.lua", "require('./helper')\n" + spec(""))
        .write("a/helper.lua", "return 1")
        .write("a/x.spec.lua", spec("it('x', function() end)"))
        .write("b/y.spec.lua", spec("it('y', function() end)"));
    for (String git :
        List.of("init -q", "add -A", "-c user.name=a -c user.email=a@b.c commit -qm a")) {
      project.start(List.of(("git " + git).split(" "))).finish().exits(0);
    }
    project.write("a/helper.lua", "return 2");
    assertThat(project.json("--changed", "HEAD").verdicts()).containsOnlyKeys("x");
    Files.delete(project.root().resolve("a/init.spec.lua"));
    assertThat(project.json("--changed", "HEAD").verdicts()).containsOnlyKeys("x");
  }

  @Test
  void aFilterRunsOnlyTheHooksAroundWhatItSelects() {
    project
        .write(
            "a.spec.lua",
            spec("it('wanted', function() end) describe('d', function() beforeAll(error) end)"))
        .write("b.spec.lua", spec("beforeAll(error) it('other', function() end)"));
    assertThat(project.json("-t", "wanted").exits(0).verdicts()).containsOnlyKeys("wanted");
  }

  private Outcome run(String body) {
    return project.write("a.spec.lua", spec(body)).json();
  }

  private static String spec(String body) {
    return "return function() " + body + "\nend";
  }

  @Test
  void testsAndHooksMayDeclareMoreTests(@TempDir Path root) {
    var outcome =
        new Sandbox(root)
            .write("init.spec.lua", "return function() end")
            .write(
                "a.spec.lua",
                """
                return function()
                  beforeAll(function() it("from a hook", function() end) end)
                  it("outer", function() it("inner", function() error("ran") end) end)
                  it("breaks", function() describe("late", function() error("body") end) end)
                  describeSKIP("skipped", function()
                    beforeAll(function() it("too", function() error("ran") end) end)
                  end)
                end
                """)
            .json()
            .exits(1);

    assertThat(outcome.verdicts())
        .isEqualTo(
            Map.of(
                "from a hook", "pass",
                "outer", "pass",
                "inner", "fail",
                "breaks", "fail",
                "too", "skip"));
  }
}
