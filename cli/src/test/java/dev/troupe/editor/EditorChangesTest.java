package dev.troupe.editor;

import static dev.troupe.editor.Editor.text;
import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of verdicts and of picked tests when files change. */
class EditorChangesTest {
  private static final String A = "src/a.spec.luau";
  private static final String SPEC =
      LEST
          + """
          require('./lib')
          describe('g', function()
            it('one', function() end)
            it('two', function() end)
          end)
          """;

  private final Sandbox project;

  EditorChangesTest(@TempDir Path temporary) {
    project =
        new Sandbox(temporary)
            .write(A, SPEC)
            .write("src/lib.luau", "return 1")
            .write("src/deep/b.spec.luau", LEST + "it('other', function() end)");
  }

  @Test
  void aSaveOutdatesOnlyTheVerdictsThatItCanAffect() {
    try (var editor = new Editor(project, Map.of())) {
      editor.run("headless");
      project.write("src/lib.luau", "return 2");
      assertThat(text(editor.await("stale", _ -> true), "ids")).isEqualTo("[\"" + A + "\"]");
      project.write("src/deep/b.spec.luau", LEST + "it('other', error)");
      editor.await("stale", stale -> text(stale, "ids").equals("[\"\"]"));
    }
  }

  @Test
  void aRunOutdatesNothingByTheSaveThatItTestsOrTheSnapshotThatItWrites() {
    try (var editor = new Editor(project, Map.of())) {
      editor.run("headless", "src/deep");
      project.write(A, LEST + "it('snap', function() expect(1).toMatchSnapshot() end)");
      editor.run("headless", A);
      project.write("src/deep/b.spec.luau", LEST + "it('other', error)");
      editor.await("stale", _ -> true);
      assertThat(editor.all("stale"))
          .extracting(stale -> text(stale, "ids"))
          .containsExactly("[\"src/deep\"]");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'''two''', '''2''', g::2",
    "'''g''', '''h''', h::two",
    "'it(''two''', 'it(''2'', print) it(''3''', g::2 g::3 g::one"
  })
  void aTestThatWasRenamedByTheLastSaveStillRuns(String from, String to, String ran) {
    try (var editor = new Editor(project, Map.of())) {
      project.write(A, SPEC.replace(from, to));
      for (int click = 0; click < 2; click++) {
        assertThat(editor.run("headless", A + "::g::two").keySet())
            .map(id -> id.substring(A.length() + 2))
            .containsExactly(ran.split(" "));
      }
    }
  }

  @Test
  void aRunThatWaitsForItsSpecToLoadCanBeCancelled() {
    project.write("troupe.toml", "[settings]\ntimeout_ms = 600000");
    try (var editor = new Editor(project, Map.of())) {
      project.write(A, "while true do end");
      String run = editor.start("headless", Map.of("include", List.of(A + "::g::two")));
      editor.send(Map.of("kind", "cancel", "run", run));
      assertThat(editor.ended(run).path("exit").asInt()).isEqualTo(130);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {A, A + "::g::two"})
  void aContinuousRunEndsQuietlyWhenWhatItWatchesIsRenamed(String id) throws IOException {
    try (var editor = new Editor(project, Map.of())) {
      String run = editor.start("headless", Map.of("continuous", true, "include", List.of(id)));
      editor.ended(run + "/1");
      if (id.equals(A)) {
        Files.move(project.root().resolve(A), project.root().resolve("src/c.spec.luau"));
      } else {
        project.write(A, SPEC.replace("two", "2"));
      }
      assertThat(editor.ended(run).path("exit").asInt()).isZero();
      assertThat(editor.all("ended")).allMatch(ended -> ended.path("problems").isEmpty());
    }
  }

  @Test
  void aContinuousRunOfATestOutlastsItsSpecFailingToLoadInANewSession() {
    project.write("src/lib.luau", "error('boom')");
    try (var editor = new Editor(project, Map.of())) {
      String two = A + "::g::two";
      String run = editor.start("headless", Map.of("continuous", true, "include", List.of(two)));
      assertThat(editor.verdicts(run + "/1")).isEqualTo(Map.of(A, "errored"));
      project.write("src/lib.luau", "return 1");
      editor.await(
          "result", it -> text(it, "id").equals(two) && text(it, "status").equals("passed"));
      assertThat(editor.of(run, "ended")).isEmpty();
    }
  }

  @Test
  void aFolderStandsForAllThatIsBeneathIt() {
    project.write("src2/c.spec.luau", LEST + "it('beside', function() end)");
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.run("headless", "src"))
          .hasSize(3)
          .containsKey("src/deep/b.spec.luau::other");
      assertThat(editor.verdicts(editor.start("headless", Map.of("exclude", List.of("src")))))
          .containsOnlyKeys("src2/c.spec.luau::beside");
    }
  }
}
