package dev.troupe.source.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.framework.testez.TestEz;
import dev.troupe.input.TextFile;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TreeGraphTest {
  private static final String PLACE =
      """
      {"tree": {"$className": "DataModel", "ReplicatedStorage": {"Lib": {"$path": "src"}},
        "Workspace": {"Map": {"$path": {"optional": "map"}}}}}
      """;

  private static final Recipe RECIPE =
      new Recipe(
          "specs",
          Backend.NATIVE,
          TestEz.NAME,
          Host.ROBLOX,
          Recipe.Mode.RUN,
          List.of(),
          5000,
          null,
          new Recipe.Requires(Map.of(), null),
          new Recipe.Machine(64, true),
          Map.of(RojoTree.OPTION, "default.project.json"));

  @TempDir Path root;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '|',
      textBlock =
          """
          require(script.Parent.a)                                               ; a
          require(script.Parent['b'] :: any)                                     ; a b
          require './c'                                                          ; c
          local S = game:GetService("ReplicatedStorage") require(S.Lib.c)        ; c
          local Lib: Folder = script:FindFirstAncestor("Lib") require(Lib.a)     ; a
          local c = script.Parent:WaitForChild("c") jest.requireActual(c)        ; c
          require(game.Missing.JestGlobals) --[[ require(x) ]] print("require(y)") ; ||
          require(script.Parent[name])                                           ; a b c
          require(script.Parent.a or other)                                      ; a b c
          require(script.Parent.missing)                                         ; a b c
          require("./" .. name)                                                  ; a b c
          pcall(require, script.Parent.a)                                        ; a
          local m = script.Parent.a if x then m = script.Parent.c end require(m) ; a b c
          local d = script.Parent local m = d.a d = x require(m)                 ; a b c
          local m = script.Parent.a local function f(_, m) require(m) end        ; a b c
          local m = script.Parent.a for _, m in list do require(m) end           ; a b c
          local m = script.Parent.a do local m = script.Parent.c end require(m)  ; a
          local a, c = script.Parent.a, script.Parent.c require(c)               ; c
          print(`{#script.Parent:GetChildren()} items`)                          ; a b c
          require(script.Parent:FindFirstChild("c", true))                       ; a b c
          require(script.Parent.c) local =                                       ; a b c
          script = other require(script.Parent.c)                                ; a b c
          print(#script.Parent:GetChildren())                                    ; a b c
          count(script.Parent)                                                   ; a b c
          local d = script.Parent print(#(d :: Folder):GetChildren())            ; a b c
          game.ReplicatedStorage:WaitForChild("Lib", 5):GetChildren()            ; a b c
          assert(script.Parent:FindFirstChild("c") == nil, script.Name)          ; c
          local m = script.Parent.a print(m, script.Parent.Name)                 ; a
          local m = script.Parent.a m, n = other() require(m)                    ; a b c
          print(module.Source)                                                   ; a b c
          """)
  void anEditAffectsWhatMayRequireIt(String spec, String modules) {
    assertThat(Stream.of("a", "b", "c").filter(it -> affects(spec, "src/" + it + ".lua")))
        .containsExactly(modules.isEmpty() ? new String[0] : modules.split(" "));
  }

  @Test
  void theWorkspaceGlobalLeadsIntoTheTree() {
    TextFile.replace(root.resolve("map/door.lua"), "return 1");
    assertThat(affects("print(#workspace.Map:GetChildren())", "map/door.lua")).isTrue();
    assertThat(affects("print(#workspace.Map:GetChildren())", "src/a.lua")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"src/a.meta.json", "src/gone.lua", ".config.luau", "src/spec.lua"})
  void whatMayReshapeTheTreeAffectsEveryBlock(String path) {
    TextFile.replace(root.resolve("src/a.meta.json"), "{}");
    TextFile.replace(root.resolve(".config.luau"), "return {}");
    assertThat(affects("", path)).isTrue();
  }

  private boolean affects(String spec, String changed) {
    Map.of(
            "default.project.json", PLACE,
            "src/a.lua", "return 1",
            "src/b.lua", "return require(script.Parent.a)",
            "src/c.lua", "return 3",
            "src/spec.lua", spec)
        .forEach((path, text) -> TextFile.replace(root.resolve(path), text));
    TreeGraph graph = TreeGraph.of(new Workspace(root, Map.of(), false), RECIPE);
    TreeGraph.Needs code = graph.closure(List.of("src/spec.lua"));
    return !graph.leavesTreeAlone(changed)
        || code.dynamic()
        || code.modules().contains(changed)
        || graph.mayMeet(code, changed);
  }
}
