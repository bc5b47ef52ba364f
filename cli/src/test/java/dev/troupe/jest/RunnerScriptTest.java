package dev.troupe.jest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script with which a project starts TestEZ or Jest is each spec's set-up. */
class RunnerScriptTest {
  private static final String JEST =
      "local G = require(game.ReplicatedStorage.DevPackages.JestGlobals) ";

  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project =
        new Sandbox(folder)
            .write(
                "default.project.json",
                """
                {name: 'g', tree: {$className: 'DataModel', ServerScriptService: {Tests: {$path: 'tests'}},
                  ReplicatedStorage: {Src: {$path: 'src'}, Client: {$path: 'client'}}}}
                """);
  }

  private static String testEz(String name, String check) {
    return "return function() it('%s', function() assert(%s) end) end".formatted(name, check);
  }

  private static String runner(String before, String root) {
    return """
        local storage = game:GetService("ReplicatedStorage")
        local TestEZ = require(storage:WaitForChild("DevPackages"):WaitForChild("TestEZ"))
        %s
        pcall(function()
          TestEZ.TestBootstrap:run({ storage.%s }, TestEZ.Reporters.TextReporter, { extraEnvironment = { lent = 1 } })
        end)
        _G.after = true
        """
        .formatted(before, root);
  }

  @Test
  void testsMayWaitForTheLoopFromWhichTheScriptStartsThem() {
    project
        .write(
            "tests/run.server.lua",
            """
            local TestEZ = require(game.ReplicatedStorage.TestEZ)
            _G.queue = { coroutine.create(function() TestEZ.TestBootstrap:run({}) end) }
            while _G.queue[1] do coroutine.resume(table.remove(_G.queue, 1)) end
            """)
        .write(
            "src/a.spec.lua",
            """
            local function pause() table.insert(_G.queue, coroutine.running()) coroutine.yield() end
            return function()
              it("once", pause)
              it("twice", function() pause() pause() end)
              it("then fails", function() pause() error("late") end)
              it("unqueued", function() coroutine.yield() end)
            end
            """);
    Outcome run = project.json().exits(1);
    assertThat(run.verdicts()).containsEntry("once", "pass").containsEntry("twice", "pass");
    assertThat(run.message("then fails")).contains("late");
    assertThat(run.message("unqueued")).contains("waits for ever");
  }

  @Test
  void withNoConfigTheScriptsPatternsChooseJestsSpecs() {
    project
        .write(
            "tests/run.server.lua",
            """
            require(game.ReplicatedStorage.DevPackages.Jest).runCLI(game.ReplicatedStorage.Src,
              { testMatch = { "**/*.check" }, testPathIgnorePatterns = { "old" } })
            """)
        .write("src/a.check.lua", JEST + "G.it('chosen', function() end)")
        .write("src/old/a.check.lua", JEST + "G.it('ignored', error)");
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("chosen");
  }

  @Test
  void aJestConfigMayHaveItsNameOnlyInTheRojoProject() {
    project
        .write(
            "default.project.json",
            "{name: 'g', tree: {$path: 'src', 'jest.config': {$path: 'config/tests.luau'}}}")
        .write("config/tests.luau", "return { testMatch = { '**/*.check' } }")
        .write("src/a.check.lua", JEST + "G.it('chosen', function() end)");
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("chosen");
  }

  @Test
  void eachSpecGetsTheScriptThatNamesItsFolderAsFarAsTheCall() {
    project
        .write("tests/a.server.lua", runner("task.wait(2) _G.side = 'server'", "Src"))
        .write("tests/b.client.lua", runner("_G.side = 'client'", "Client"))
        .write(
            "src/a.spec.lua",
            testEz("server", "_G.side == 'server' and lent == 1 and not _G.after"))
        .write("client/a.spec.lua", testEz("client", "_G.side == 'client'"));
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("server", "client");
  }

  @Test
  void aScriptThatDoesNotGetThereIsNamedBesideFailuresOnly() {
    project
        .write("tests/run.server.lua", runner("error('no ticket') _G.ready = true", "Src"))
        .write("src/a.spec.lua", testEz("needs it", "_G.ready"))
        .write("src/b.spec.lua", testEz("does not", "true"));
    Outcome run = project.json().exits(1);
    assertThat(run.message("needs it")).contains("tests/run.server.lua", "no ticket");
    assertThat(run.result("does not").has("failure")).isFalse();
    project.write("tests/run.server.lua", runner("coroutine.yield()", "Src"));
    assertThat(project.json().exits(1).message("needs it")).contains("had not made the call");
  }

  @Test
  void aScriptNamedSpecIsNoSpecAndTakesItsGlobalsFromTheCommandThatRunsIt() {
    project
        .write("bin/spec.lua", runner("_G.seen = _G.MODE", "Src"))
        .write("bin/ci.sh", "roblox-cli run --run bin/spec.lua \\\n  --lua.globals=MODE=dev\n")
        .write("src/a.spec.lua", testEz("mode", "_G.seen == 'dev'"));
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("mode");
  }

  @Test
  void aScriptForRobloxsCommandLineFindsItsModelAndService() {
    project
        .write("default.project.json", "{name: 'Lib', tree: {$path: 'src'}}")
        .write("rotriever.toml", "[package]\nname = 'Lib'")
        .write(
            "bin/run.lua",
            """
            local ProcessService, lib = game:GetService("ProcessService"), script.Parent.Lib
            require(lib.TestEZ).TestBootstrap:run({ lib })
            ProcessService:ExitAsync(0)
            """)
        .write("src/a.spec.lua", testEz("named", "debug.info(1, 's') == 'LoadedCode.Lib.a.spec'"));
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("named");
  }

  @Test
  void setupReplacesIt() {
    project
        .write("tests/run.server.lua", runner("_G.who = 'runner'", "Src"))
        .write("own.luau", "_G.own = true")
        .write("troupe.toml", "[suites.s]\ninclude = ['src/*.spec.lua']\nsetup = ['own.luau']")
        .write("src/a.spec.lua", testEz("own", "_G.own and not _G.who"));
    project.run().exits(0);
  }

  @Test
  void jestsOptionsOverrideItsConfigAndItsSpecsGetFreshModules() {
    project
        .write(
            "tests/run.server.lua",
            """
            require(game.ReplicatedStorage.Src.state).touched = true
            local runCLI = require(game.ReplicatedStorage.DevPackages.Jest).runCLI
            runCLI(script, { testPathIgnorePatterns = { "old" }, setupFiles = { script.Parent.flag } }, {}):await()
            """)
        .write("tests/flag.lua", "_G.flag = true return nil")
        .write("src/state.lua", "return {}")
        .write("src/jest.config.lua", "return { testPathIgnorePatterns = { '**/bad' } }")
        .write("src/old.spec.lua", JEST + "G.it('old', function() end)")
        .write(
            "src/new.spec.lua",
            JEST
                + "G.it('new', function() assert(_G.flag and not require(script.Parent.state).touched) end)");
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("new");
  }
}
