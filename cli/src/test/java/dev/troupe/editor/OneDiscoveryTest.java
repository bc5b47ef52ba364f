package dev.troupe.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OneDiscoveryTest {
  private static final String SPEC = "require('@pkg/JestGlobals').it('x', function() end)";

  @Test
  void theEditorShowsTheSpecsOfMemberProjects(@TempDir Path temporary) {
    Sandbox project =
        new Sandbox(temporary)
            .write("net/troupe.toml", "[suites.checks]\ninclude = ['checks/*.luau']")
            .write("net/checks/x.luau", SPEC);
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.all("spec").stream().map(spec -> Editor.text(spec, "id")).distinct())
          .containsExactly("net/checks/x.luau");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      testPathIgnorePatterns = { "old" }  | src/a.spec.luau
      testMatch = { "**/*.check" }        | src/b.check.luau
      verbose = true                      | src/a.spec.luau src/old/c.spec.luau
      """)
  void theEditorShowsTheSpecsThatListDoes(String config, String specs, @TempDir Path temporary) {
    Sandbox project =
        new Sandbox(temporary)
            .write("src/jest.config.luau", "return { " + config + " }")
            .write("src/a.spec.luau", SPEC)
            .write("src/b.check.luau", SPEC)
            .write("src/old/c.spec.luau", SPEC);
    List<String> listed =
        project.run("list", "--json").exits(0).events().stream()
            .map(test -> Editor.text(test, "file"))
            .toList();
    assertThat(listed).containsExactly(specs.split(" "));
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.all("spec").stream().map(spec -> Editor.text(spec, "id")).distinct())
          .containsExactlyInAnyOrderElementsOf(listed);
      assertThat(editor.all("spec")).allMatch(spec -> Editor.text(spec, "error").isEmpty());
    }
  }
}
