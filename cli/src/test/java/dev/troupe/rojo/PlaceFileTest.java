package dev.troupe.rojo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tree of {@code [place] file}, with and without a Rojo project over it. */
class PlaceFileTest {
  private static final String PLACE =
      """
      {"name": "Saved", "tree": {"$className": "DataModel",
        "Workspace": {"$properties": {"Gravity": 50},
          "Door": {"$className": "Part", "$id": "door", "$attributes": {"Key": "red"},
            "$properties": {"Tags": ["Locked"], "Transparency": 0.5, "Anchored": true}}},
        "ServerStorage": {"Target": {"$className": "ObjectValue", "$attributes": {"Rojo_Target_Value": "door"}}},
        "ReplicatedStorage": {
          "Prices": {"$className": "ModuleScript", "$properties": {"Source": "return require('./Shared/Tax') + 1"}},
          "Shared": {"$className": "Folder", "$attributes": {"Kept": true},
            "Tax": {"$className": "ModuleScript", "$properties": {"Source": "return 10"}},
            "Stale.spec": {"$className": "ModuleScript"}}}}}
      """;

  private static final String PROJECT =
      """
      {"name": "Game", "tree": {"$className": "DataModel",
        "Workspace": {"Door": {"$className": "Part", "$properties": {"Transparency": 1}}},
        "ReplicatedStorage": {"Shared": {"$path": "src"%s}}}}
      """;

  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rbxl", "rbxlx"})
  void theProjectIsLaidOverThePlace(String format) throws Exception {
    save(format);
    project.write("default.project.json", PROJECT.formatted("")).write("src/Tax.lua", "return 20");
    passes(
        """
        local door, storage = workspace.Door, game.ReplicatedStorage
        assert(game.ServerStorage.Target.Value == door, "a reference")
        assert(game.CollectionService:GetTagged("Locked")[1] == door, "a tag")
        assert(door:GetAttribute("Key") == "red" and storage.Shared:GetAttribute("Kept"), "attributes")
        assert(door.Anchored and door.Transparency == 1 and workspace.Gravity == 50, "properties")
        assert(require(storage.Prices) == 21 and storage.Shared.Tax.Source == "return 20", "modules")
        assert(#storage.Shared:GetChildren() == 2, "only what the folder on disk holds")
        """);
  }

  @Test
  void aFolderThatIgnoresUnknownInstancesKeepsThem() throws Exception {
    save("rbxl");
    project.write("default.project.json", PROJECT.formatted(", \"$ignoreUnknownInstances\": true"));
    passes("assert(require(script.Parent.Tax) == 10)");
  }

  @Test
  void aPlaceNeedsNoProjectAndTellsOfItsSpecs() throws Exception {
    save("rbxl");
    passes("assert(require(game.ReplicatedStorage.Prices) == 11 and workspace.Door.Anchored)");
    project.write("troupe.toml", config("game.rbxl").replace("exclude", "# exclude"));
    assertThat(project.run().exits(1).err())
        .contains("game.rbxl/ReplicatedStorage/Shared/Stale.spec");
  }

  @Test
  void aPlaceThatIsMissingOrDamagedIsNamed() {
    project.write("troupe.toml", config("game.rbxl"));
    write("print(workspace.Name)");
    assertThat(project.run().exits(2).err()).contains("[place] file names game.rbxl");
    project.write("game.rbxl", "<roblox!");
    assertThat(project.run().exits(2).err()).contains("game.rbxl is not a valid model or place");
  }

  private void save(String format) throws IOException, InterruptedException {
    project.write("saved.project.json", PLACE).write("troupe.toml", config("game." + format));
    var rojo = new ProcessBuilder("rojo", "build", "saved.project.json", "-o", "game." + format);
    assertThat(rojo.directory(project.root().toFile()).start().waitFor()).isZero();
    Files.delete(project.root().resolve("saved.project.json"));
  }

  private static String config(String file) {
    return "[suites.unit]\ninclude = ['src/*.spec.lua']\nexclude = ['**/Stale.spec']\n[place]\nfile = '"
        + file
        + "'";
  }

  private void write(String body) {
    project.write("src/a.spec.lua", "return function() it('t', function() " + body + " end) end");
  }

  private void passes(String body) {
    write(body);
    assertThat(project.json().exits(0).verdicts()).isEqualTo(Map.of("t", "pass"));
  }
}
