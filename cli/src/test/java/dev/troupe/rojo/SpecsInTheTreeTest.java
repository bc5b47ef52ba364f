package dev.troupe.rojo;

import static dev.troupe.testing.Sandbox.testEzSpec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.input.TextFile;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a spec on the {@code roblox} host can reach. */
class SpecsInTheTreeTest {
  private static final String PLACE =
      """
      {"name": "Place", "tree": {"$className": "DataModel", "ReplicatedStorage": {
        "Lib": {"$path": "src"}, "Packages": {"$path": "Packages"}, "Util": {"$path": "vendor/util/src"}}}}
      """;

  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder).write("default.project.json", PLACE);
  }

  @Test
  void dataFilesAreModulesAndValues() {
    project
        .write("src/j.json", "\uFEFF{\"list\": [1, null, 3], // note\r\n\"none\": null}")
        .write("src/t.toml", "when = 2020-01-02T03:04:00Z\r\n[a]\r\n\"b.c\" = [2]")
        .write("src/y.yaml", "no: no\n1: ~\n2: [true, 0x10]")
        .write("src/note.txt", "a\r\nb")
        .write("src/note.meta.json", "{\"attributes\": {\"Rank\": 3}}")
        .write(
            "src/m.model.json",
            "{\"className\": \"Folder\", \"children\": [{\"name\": \"N\", \"className\": \"IntValue\", \"properties\": {\"Value\": 7}}]}");
    passes(
        "src/a.spec.lua",
        """
        local lib = script.Parent
        local json, toml, yaml = require(lib.j), require("./t"), require(lib.y)
        assert(json.list[3] == 3 and json.list[2] == nil and json.none == nil and json == require("./j"))
        assert(toml.a["b.c"][1] == 2 and toml.when == "2020-01-02T03:04:00Z")
        assert(yaml.no == "no" and yaml[2][1] == true and yaml[2][2] == 16)
        assert(lib.note.Value == "a\\nb" and lib.note:GetAttribute("Rank") == 3 and lib.m.N.Value == 7)
        """);
  }

  @Test
  void stringsWalkInstancesAndThenFiles() {
    project
        .write(".luaurc", "{\"aliases\": {\"lib\": \"./src\"}}")
        .write(
            ".darklua.json",
            "{\"rules\": [\"a\", {\"current\": {\"sources\": {\"@tools\": \"tools\"}}}]}")
        .write("Packages/Dep.lua", "return {}")
        .write("tools/helper.lua", "return 'helper'")
        .write("src/Other.lua", "return {}")
        .write("src/Map/Map.lua", "return 'child'")
        .write(
            "src/Map/init.lua",
            "return { require('./Map'), require('@self/Map'), require('./Other'), require('../Other') }");
    passes(
        "src/a.spec.lua",
        """
        local other, map = require(script.Parent.Other), require("./Map")
        assert(map[1] == "child" and map[2] == "child" and map[3] == other and map[4] == other)
        assert(require("@game/ReplicatedStorage/Lib/Other") == other and require("@lib/Other") == other)
        assert(require("./Other.lua") == other and require("../tools/helper") == "helper")
        assert(require("../Packages/Dep") == require(game.ReplicatedStorage.Packages.Dep))
        assert(require("@tools/helper") == "helper" and not pcall(require, "@game/Nowhere"))
        """);
  }

  @Test
  void aSpecOutsideTheProjectHasItsFoldersAndThePlace() {
    project.write("src/Lib.lua", "return {}").write("tests/helper.lua", "return 1");
    passes(
        "tests/a.spec.lua",
        "assert(require(script.Parent.helper) == 1 and require(game.ReplicatedStorage.Lib.Lib))");
  }

  @Test
  void aSpecThatTheProjectIgnoresIsStillInItsFolder() {
    project
        .write(
            "default.project.json",
            PLACE.replace("\"name\"", "\"globIgnorePaths\": [\"**/__tests__\"], \"name\""))
        .write("src/__tests__/helper.lua", "return 1");
    passes(
        "src/__tests__/a.spec.lua",
        "assert(require(script.Parent.helper) == 1 and script.Parent.Parent == game.ReplicatedStorage.Lib)");
  }

  @Test
  void aLibraryHasItsWallyPackagesAsSiblings() {
    project
        .write("default.project.json", "{\"name\": \"Lib\", \"tree\": {\"$path\": \"src\"}}")
        .write("Packages/Dep.lua", "return require(script.Parent._Index['me_dep@1.0.0'].dep)")
        .write(
            "Packages/_Index/me_dep@1.0.0/dep/default.project.json",
            "{\"name\": \"dep\", \"tree\": {\"$path\": \"lib\"}}")
        .write("Packages/_Index/me_dep@1.0.0/dep/lib/init.lua", "return 'dep'");
    passes("src/a.spec.lua", "assert(require(script.Parent.Parent.Dep) == 'dep')");
  }

  @Test
  void whatIsNotInstalledSaysHowToInstallIt() {
    project
        .write(".gitmodules", "[submodule \"util\"]\r\n\tpath = vendor/util\r\n")
        .write(
            "src/a.spec.lua",
            testEzSpec("wally", "require(game.ReplicatedStorage.Packages.Promise)"))
        .write(
            "src/b.spec.lua",
            testEzSpec("waits", "require(game.ReplicatedStorage.Packages:WaitForChild('Promise'))"))
        .write("src/c.spec.lua", testEzSpec("git", "require(game.ReplicatedStorage.Util)"))
        .write("src/d.spec.lua", testEzSpec("string", "require('../Packages/Promise')"));
    var outcome = project.json().exits(1);
    assertThat(outcome.message("wally")).contains("Promise", "wally install");
    assertThat(outcome.message("waits")).contains("Promise", "wally install");
    assertThat(outcome.message("string")).contains("Promise", "wally install");
    assertThat(outcome.message("git")).contains("vendor/util/src", "git submodule update");
  }

  @Test
  void aSearchStopsShortOfAModelThatItCannotRead() {
    project.write("src/a/Wanted.lua", "return 1").write("src/z/Sword.rbxm", "");
    passes("src/a.spec.lua", "assert(script.Parent:FindFirstChild('Wanted', true))");
  }

  @Test
  void aPackageOfAMonorepoSaysWhereToInstall() {
    project
        .write("libs/b/default.project.json", "{\"name\": \"b\", \"tree\": {\"$path\": \"src\"}}")
        .write("libs/b/wally.toml", "[dependencies]\nDep = 'me/dep@1'")
        .write("libs/b/src/a.spec.lua", testEzSpec("dep", "require(script.Parent.Parent.Dep)"));
    assertThat(project.json().exits(1).message("dep")).contains("`wally install` in libs/b");
  }

  @Test
  void anEmptySubmoduleIsKnownByItsFolder() {
    project
        .write(".gitmodules", "[submodule \"roact\"]\n\tpath = src/roact\n")
        .write("src/roact/.git", "")
        .write("src/a.spec.lua", testEzSpec("git", "require(script.Parent.Roact)"));
    assertThat(project.json().exits(1).message("git")).contains("src/roact is empty");
  }

  @Test
  void theExamplePasses() {
    for (String file :
        List.of(
            "default.project.json", "src/spells.json", "src/Caster.luau", "src/Caster.spec.luau")) {
      project.write(
          file, TextFile.read(Sandbox.REPOSITORY.resolve("examples/testez").resolve(file)));
    }
    assertThat(project.json().exits(0).verdicts().values()).containsExactly("pass", "pass", "pass");
  }

  private void passes(String path, String body) {
    assertThat(project.write(path, testEzSpec("works", body)).json().exits(0).verdicts())
        .isEqualTo(Map.of("works", "pass"));
  }
}
