package dev.troupe.editor;

import static dev.troupe.editor.Editor.text;
import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an editor is given to show why a test did not pass. */
class EditorFindingsTest {
  private final Sandbox project;

  EditorFindingsTest(@TempDir Path temporary) {
    project = new Sandbox(temporary);
  }

  @ParameterizedTest
  @ValueSource(strings = {"headless", "lune"})
  void eachLineOfATraceIsAFrame(String profile) {
    project
        .write("my lib.luau", "local function fall()\nerror('no')\nend\nreturn fall")
        .write("a.spec.luau", LEST + "it('x', function()\n\nrequire('./my lib')()\nend)");
    try (var editor = new Editor(project, Map.of())) {
      editor.run(profile);
      assertThat(findings(editor).get(0).path("frames"))
          .map(
              frame -> text(frame, "path") + ":" + text(frame, "line") + " " + text(frame, "label"))
          .containsExactly("my lib.luau:2 fall", "a.spec.luau:3 (anonymous)");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"@lest", "@pkg/JestGlobals"})
  void aSnapshotThatDiffersIsShownAtItsMatcher(String library) {
    String spec =
        """
        local t = require('%s')
        t.it('snaps', function()
          t.expect(0).toMatchSnapshot()
          t.expect(%d).toMatchSnapshot()
          t.expect(0).toMatchSnapshot()
        end)
        """;
    project.write("a.spec.luau", spec.formatted(library, 1)).run().exits(0);
    project.write("a.spec.luau", spec.formatted(library, 2));
    try (var editor = new Editor(project, Map.of())) {
      editor.run("headless");
      assertThat(findings(editor)).map(finding -> text(finding, "line")).containsExactly("4");
    }
  }

  @Test
  void aStoppedRunIsUnfinishedAndSoIsTheTestThatHung() {
    project
        .write("troupe.toml", "[settings]\ntimeout_ms = 600000")
        .write("a.spec.luau", LEST + "it('a', print) it('b', function() while true do end end)");
    try (var editor = new Editor(project, Map.of())) {
      String run = editor.start("headless", Map.of());
      editor.await("running", running -> text(running, "id").endsWith("::b"));
      editor.send(Map.of("kind", "cancel", "run", run));
      assertThat(editor.verdicts(run).values()).containsExactly("passed", "errored");
      assertThat(findings(editor).toString()).contains("stopped");
      assertThat(editor.ended(run).path("unfinished").asBoolean()).isTrue();
    }
  }

  @Test
  void theArgumentsForTheDebuggerPickOneOfTheTestsOnALine() {
    project
        .write(
            "troupe.toml", "[suites.rare]\ninclude = ['*.luau']\nbackend = 'lune'\ndefault = false")
        .write(
            "a.spec.luau",
            LEST + "for n = 1, 3 do it(`\"é\" {n}`, function() assert(n == 2) end) end");
    try (var editor = new Editor(project, Map.of())) {
      String second = "a.spec.luau::\"é\" 2";
      String run = editor.start("headless", Map.of("debug", true, "include", List.of(second)));
      assertThat(editor.verdicts(run)).isEmpty();
      JsonNode arguments = editor.of(run, "launch").getFirst().path("args");
      project.run(arguments.valueStream().map(JsonNode::asText).toArray(String[]::new)).exits(0);
      assertThat(editor.verdicts(text(editor.await("began", _ -> true), "run")))
          .isEqualTo(Map.of(second, "passed"));
    }
  }

  private static JsonNode findings(Editor editor) {
    return editor.await("result", result -> result.has("findings")).path("findings");
  }
}
