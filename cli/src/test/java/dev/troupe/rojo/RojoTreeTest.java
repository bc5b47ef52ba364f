package dev.troupe.rojo;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.DataModules;
import dev.troupe.source.rojo.FileKind;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import dev.troupe.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RojoTreeTest {
  private static final String PROJECT = "default.project.json";

  private Sandbox project;
  private Workspace workspace;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder);
    workspace = new Workspace(project.root(), Map.of(), false);
  }

  @Test
  void findingAFileLeavesOtherFoldersUnread() {
    project
        .write(PROJECT, "{'tree': {'$path': 'src', 'deps': {'$path': 'node_modules'}}}")
        .write("src/a/b.lua", "")
        .write("src/other/c.lua", "")
        .write("node_modules/broken/default.project.json", "{");
    assertThat(tree().find("src/a/b.lua")).isNotNull();
    assertThat(workspace.seen()).noneMatch(path -> path.matches("(node_modules|src/other)/.*"));
  }

  @Test
  void aProjectFileMayBeSavedAsPeopleSaveIt() {
    project
        .write(
            PROJECT,
            "\uFEFF// mine\r\n{\"name\": \"é\",\r\n\"tree\": {\"$path\": \"My Src\\\\lib\",},}\r\n")
        .write("my src/lib/a.lua", "");
    assertThat(requireNonNull(tree().find("my src/lib/a.lua")).path())
        .extracting(RojoNode::name)
        .containsExactly("ReplicatedStorage", "é", "a");
  }

  @Test
  void aFileThatANestedProjectHidesStillHasItsFolders() {
    project
        .write(PROJECT, "{'tree': {'$path': 'libs'}}")
        .write("libs/a/default.project.json", "{'tree': {'$path': 'src'}}")
        .write("libs/a/src/init.lua", "")
        .write("libs/a/tests/a.spec.lua", "");
    assertThat(tree().find("libs/a/tests/a.spec.lua")).isNull();
    assertThat(requireNonNull(tree().locate("libs/a/tests/a.spec.lua")).path())
        .extracting(RojoNode::name)
        .endsWith("a", "tests", "a.spec");
  }

  @Test
  void aBadProjectIsNamedWithItsFault() {
    Map.of(
            "{\n'tree': [",
            PROJECT + ":2 is not valid JSON",
            "",
            "the file must be a JSON object",
            "{'name': 'a'}",
            "tree is missing",
            "{'tree': {'$path': 4}}",
            "tree.$path must be a string",
            "{'tree': {'$className': 'DataModel', 'Odd': {}}}",
            "tree.Odd.$className is missing",
            "{'tree': {'$path': '.'}}",
            "contains itself",
            "{'tree': {}, 'globIgnorePaths': ['[a']}",
            "\"[a\", which is not a valid glob",
            "{'tree': {}, 'syncRules': [{'pattern': '*', 'use': 'txt'}]}",
            "did you mean \"text\"",
            "[".repeat(100_000),
            "nesting depth")
        .forEach(
            (text, message) -> {
              project.write(PROJECT, text);
              workspace = new Workspace(project.root(), Map.of(), false);
              assertThatThrownBy(this::tree)
                  .isInstanceOf(ToolError.class)
                  .hasMessageContainingAll(PROJECT, message);
            });
  }

  @Test
  void aLinkThatLeadsBackUpEnds() throws Exception {
    project.write(PROJECT, "{'tree': {'$path': 'src'}}").write("src/a.lua", "");
    Files.createSymbolicLink(project.root().resolve("src/again"), project.root().resolve("src"));
    assertThat(requireNonNull(tree().find("src/a.lua")).name()).isEqualTo("a");
  }

  @Test
  void dataThatExpandsWithoutBoundIsRefused() {
    project.write("loop.yaml", "a: &a [*a]").write("deep.toml", "a = " + "[".repeat(20_000));
    assertThatThrownBy(() -> DataModules.read(workspace, "loop.yaml", FileKind.YAML))
        .isInstanceOf(ToolError.class)
        .hasMessageContaining("loop.yaml");
    assertThatThrownBy(() -> DataModules.read(workspace, "deep.toml", FileKind.TOML))
        .isInstanceOf(ToolError.class)
        .hasMessageContaining("deep.toml");
  }

  private RojoTree tree() {
    return RojoTree.of(workspace, PROJECT);
  }
}
