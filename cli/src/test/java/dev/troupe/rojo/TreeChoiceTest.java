package dev.troupe.rojo;

import static dev.troupe.testing.Sandbox.testEzSpec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which tree a spec runs in, where no config says. */
class TreeChoiceTest {
  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private static String place(String storage) {
    return "{name: 'g', tree: {$className: 'DataModel', ReplicatedStorage: {%s}}}"
        .formatted(storage);
  }

  @Test
  void foldersNamedAsServicesStandInForAProject() {
    project
        .write("src/ServerStorage/Fare.luau", "return 3")
        .write("src/StarterPlayer/StarterPlayerScripts/Hud.client.luau", "")
        .write(
            "src/ReplicatedStorage/FareSpec.luau",
            testEzSpec(
                "fare",
                """
                assert(require(game:GetService('ServerStorage').Fare) == 3 and game.Name == 'Game')
                assert(game.StarterPlayer:FindFirstChildOfClass('StarterPlayerScripts').Hud)
                """));
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("fare");
  }

  @Test
  void anInitFileWithACapitalStandsForItsFolderAndIsItsChildToo() {
    project
        .write("default.project.json", place("Shared: {$path: 'src'}"))
        .write("src/Shop/Init.luau", "return script.Name")
        .write(
            "src/a.spec.luau",
            testEzSpec(
                "both",
                "local shop = script.Parent.Shop assert(require(shop) == 'Shop' and require(shop.Init) == 'Init')"));
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("both");
  }

  @Test
  void aRotrieverMemberKeepsTheFolderThatWasInstalledForIt() {
    project
        .write("default.project.json", place("Packages: {$path: 'Packages'}"))
        .write("rotriever.toml", "[workspace]\nmembers = ['modules/*']")
        .write("modules/fare/rotriever.toml", "[package]\nname = 'Fare'")
        .write("Packages/_Workspace/Fare-1.2.5/Rate.lua", "return 3")
        .write(
            "modules/fare/src/a.spec.lua",
            testEzSpec("rate", "assert(require(script.Parent.Parent.Rate) == 3)"));
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("rate");
  }

  @Test
  void aSharedSpecRunsInThePlaceThatHasWhatItsModulesNeed() {
    project
        .write("arena.project.json", place("Src: {$path: 'src'}"))
        .write("lobby.project.json", place("Src: {$path: 'src'}, Shop: {$path: 'shop.luau'}"))
        .write("shop.luau", "return 1")
        .write("src/buy.luau", "return require(game.ReplicatedStorage.Shop)")
        .write("src/a.spec.luau", testEzSpec("buys", "assert(require(script.Parent.buy) == 1)"));
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("buys");
  }

  @Test
  void aBrokenFileFailsOnlyTheTestThatUsesIt() {
    project
        .write("default.project.json", place("Src: {$path: 'src'}"))
        .write("old.project.json", "{")
        .write("src/tool/default.project.json", "{")
        .write("src/a.spec.luau", testEzSpec("apart", "assert(script.Parent['b.spec'])"))
        .write("src/b.spec.luau", testEzSpec("uses", "require(script.Parent.tool)"));
    Outcome run = project.json().exits(1);
    assertThat(run.result("apart").has("failure")).isFalse();
    assertThat(run.message("uses")).contains("src/tool/default.project.json");
  }

  @Test
  void debugNamesScriptsAsTheEngineDoesAndReportsNameFiles() {
    project
        .write("default.project.json", place("Src: {$path: 'src'}"))
        .write(
            "src/where.luau",
            "return function() return debug.info(1, 'ls'), debug.traceback('here') end")
        .write(
            "src/a.spec.luau",
            testEzSpec(
                "names",
                """
                local line, trace = require(script.Parent.where)()
                assert(line == 1 and debug.info(1, 's') == script:GetFullName())
                assert(trace:find('^here\\nReplicatedStorage.Src.where:1'), 'unnamed')
                error(trace)
                """));
    assertThat(project.json().exits(1).message("names"))
        .contains("\nsrc/where.luau:1")
        .doesNotContain("ReplicatedStorage");
  }

  @Test
  void aSourcemapStandsInForAProject() {
    project
        .write("sync/Fare.luau", "return 3")
        .write(
            "sync/Tests/old.spec.luau",
            testEzSpec("old", "assert(require(game.ReplicatedStorage.Fare) == 3)"))
        .write(
            "sync/Tests/new.spec.luau",
            testEzSpec("new", "assert(script.Parent.Parent.Sale:IsA('RemoteEvent'))"));
    assertThat(project.json().exits(1).message("old"))
        .contains("no Rojo project or sourcemap.json");
    project.write(
        "sourcemap.json",
        """
        {"name": "Game", "className": "DataModel", "children": [
          {"name": "ReplicatedStorage", "className": "ReplicatedStorage", "children": [
            {"name": "Sale", "className": "RemoteEvent"},
            {"name": "Fare", "className": "ModuleScript", "filePaths": ["sync\\\\Fare.luau"]},
            {"name": "Tests", "className": "Folder", "children": [
              {"name": "old.spec", "className": "ModuleScript", "filePaths": ["sync/Tests/old.spec.luau"]}]}]}]}
        """);
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("old", "new");
  }

  @Test
  void aRotrieverWorkspaceIsLaidOutAsIfInstalled() {
    project
        .write("rotriever.toml", "[workspace]\nmembers = ['modules/*']")
        .write(
            "tests.project.json",
            "{name: 'All', tree: {$path: 'Packages', _Workspace: {$path: 'static'}}}")
        .write("static/Extra.lua", "return 1")
        .write("Packages/_Index/Far/Far.lua", "return 'far'")
        .write("modules/core/rotriever.toml", "[package]\nname = 'Core'\ncontent_root = 'lib'")
        .write("modules/core/lib/init.lua", "return {}")
        .write(
            "modules/app/rotriever.toml",
            "[package]\nname = 'App'\n[dependencies]\nBase = {path = '../core'}\n[dev_dependencies]\nFar = '1'")
        .write(
            "modules/app/src/a.spec.lua",
            testEzSpec(
                "links",
                """
                local Packages = script.Parent.Parent
                assert(require(Packages.Base) == require(Packages.Parent.Core.Core))
                assert(Packages.Base.Source == 'return require(script.Parent.Parent["Core"]["Core"])')
                assert(require(Packages.Dev.Far) == 'far' and require(Packages.Parent.Extra) == 1)
                """));
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("links");
  }

  @Test
  void aModuleBehindAWorkspaceLinkLoadsOnce() throws IOException {
    project
        .write("packages/core/init.luau", "return {}")
        .write("node_modules/.keep", "")
        .write(
            "a.spec.luau",
            Sandbox.LEST
                + "it('same', function() assert(require('./node_modules/core') == require('./packages/core')) end)");
    Files.createSymbolicLink(
        project.root().resolve("node_modules/core"), Path.of("../packages/core"));
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("same");

    project
        .write("default.project.json", "{name: 'P', tree: {$path: 'node_modules'}}")
        .write(
            "a.spec.luau",
            "return function() it('mapped', function() require(game.ReplicatedStorage.P.core) end) end");
    project.run("--report", "lcov=lcov.info").exits(0);
    assertThat(project.read("lcov.info")).contains("packages/core/init.luau");
  }
}
