package dev.troupe.editor;

import static dev.troupe.editor.Editor.text;
import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditorRunTest {
  private static final String SUM =
      LEST
          + """
          describe('g', function()
            it('passes', function() end)
            it('fails', function()
              print('said')
              expect({ 1, 2 }).toEqual({ 1, 3 })
            end)
          end)
          """;
  private static final String PASSES = "src/a.spec.luau::g::passes";
  private static final String FAILS = "src/a.spec.luau::g::fails";

  private final Sandbox project;

  EditorRunTest(@TempDir Path temporary) {
    project = new Sandbox(temporary).write("src/a.spec.luau", SUM);
  }

  @Test
  void aFailureHasItsLineItsDiffAndItsOutput() {
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.run("headless")).isEqualTo(Map.of(PASSES, "passed", FAILS, "failed"));
      JsonNode finding = editor.of("1", "result").getLast().path("findings").get(0);
      assertThat(text(finding, "path") + ":" + text(finding, "line"))
          .isEqualTo("src/a.spec.luau:5");
      assertThat(text(finding, "expected")).contains("3");
      assertThat(text(finding, "received")).contains("2");
      assertThat(editor.of("1", "output"))
          .anyMatch(said -> text(said, "id").equals(FAILS) && text(said, "text").equals("said\n"));
      assertThat(editor.ended("1").path("exit").asInt()).isEqualTo(1);
    }
  }

  @Test
  void runsWhatIsPickedLessWhatIsExcluded() {
    project.write("lib/b.spec.luau", LEST + "it('other', function() end)");
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.run("headless", PASSES)).containsOnlyKeys(PASSES);
      assertThat(editor.run("lune", "src/a.spec.luau::g")).containsOnlyKeys(PASSES, FAILS);
      assertThat(editor.run("headless", "lib")).containsOnlyKeys("lib/b.spec.luau::other");
      assertThat(
              editor.verdicts(editor.start("headless", Map.of("exclude", List.of(FAILS, "lib")))))
          .containsOnlyKeys(PASSES);
      JsonNode unknown =
          editor.ended(
              editor.start("headless", Map.of("include", List.of("src/a.spec.luau::gone"))));
      assertThat(unknown.path("exit").asInt()).isEqualTo(2);
    }
  }

  @Test
  void hidingATestHidesNeitherItsNamesakeNorOneThatIsNotListed() {
    project
        .write("troupe.toml", "[suites.unit]\ninclude = ['src/*.spec.luau']\nframework = 'jest'")
        .write("src/name.luau", "return 'old'")
        .write(
            "src/a.spec.luau",
            "local it = require('@pkg/JestGlobals').it it('x', function() end)\n"
                + "it('x', error) it('hidden', error) it(require('./name'), function() error('no') end)");
    try (var editor = new Editor(project, Map.of())) {
      project.write("src/name.luau", "return 'new'");
      var hidden = List.of("src/a.spec.luau::x", "src/a.spec.luau::hidden");
      assertThat(editor.verdicts(editor.start("headless", Map.of("exclude", hidden))))
          .containsEntry("src/a.spec.luau::x#2", "failed")
          .containsEntry("src/a.spec.luau::new", "failed")
          .doesNotContainKey("src/a.spec.luau::hidden");
    }
  }

  @Test
  void aFailedTestWhoseNameKeepsChangingStaysInTheTree() {
    project.write("src/a.spec.luau", LEST + "it(`at {os.clock()}`, function() error('no') end)");
    try (var editor = new Editor(project, Map.of())) {
      editor.run("headless");
      String failed = text(editor.await("result", it -> it.has("findings")), "id");
      assertThat(editor.nodes("src/a.spec.luau", "id")).containsExactly(failed);
      assertThat(editor.all("listing")).hasSize(1);
    }
  }

  @Test
  void aFailedTestThatOnlyARunFindsOutlivesAListingButNotAnEdit() {
    String spec = LEST + "it('any', function() end)\n";
    project.write(
        "src/a.spec.luau",
        spec + "if pcall(require, '@lune/fs') then it('on Lune', function() error('no') end) end");
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.run("lune", "src/a.spec.luau"))
          .containsEntry("src/a.spec.luau::on Lune", "failed");
      int told = editor.all("spec").size();
      editor.send(Map.of("kind", "refresh"));
      Running.await(() -> "a listing", () -> editor.all("listed").size() > 1);
      assertThat(editor.all("spec")).hasSize(told);
      project.write("src/a.spec.luau", spec);
      Running.await(() -> "the edit", () -> editor.all("spec").size() > told);
      assertThat(editor.nodes("src/a.spec.luau", "label")).containsExactly("any");
    }
  }

  @Test
  void aSpecThatIsSavedDuringItsRunEndsUpAsSaved() {
    project
        .write("troupe.toml", "[suites.unit]\ninclude = ['src/*.spec.luau']\nbackend = 'lune'")
        .write(
            "src/a.spec.luau",
            LEST
                + "it('old', function() while not require('@lune/fs').isFile('go') do\n"
                + "require('@lune/task').wait(0.05) end end)");
    try (var editor = new Editor(project, Map.of())) {
      String run = editor.start("headless", Map.of());
      editor.await("running", _ -> true);
      project.write("src/a.spec.luau", LEST + "it('new', function() end)");
      editor.await("spec", spec -> text(spec, "nodes").contains("::new"));
      int told = editor.all("spec").size();
      project.write("go", "");
      editor.ended(run);
      Running.await(() -> "a listing", () -> editor.all("spec").size() > told);
      assertThat(editor.nodes("src/a.spec.luau", "label")).containsExactly("new");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aContinuousRunTakesInANewSpec(boolean isOfFolder) {
    try (var editor = new Editor(project, Map.of())) {
      List<String> include = isOfFolder ? List.of("src") : List.of();
      String run = editor.start("headless", Map.of("continuous", true, "include", include));
      editor.ended(run + "/1");
      project.write("src/b.spec.luau", LEST + "it('new', function() error('no') end)");
      editor.await(
          "result", it -> text(it, "id").equals("src/b.spec.luau::new") && it.has("findings"));
      assertThat(editor.of(run, "ended")).isEmpty();
      editor.send(Map.of("kind", "cancel", "run", run));
      editor.ended(run);
    }
  }

  @Test
  void aSuiteThatIsNotDefaultRunsOnlyWhenItsTestsArePicked() {
    project
        .write(
            "troupe.toml",
            "[suites.unit]\ninclude = ['src/*']\n[suites.rare]\ninclude = ['rare/*']\ndefault = false")
        .write("rare/b.spec.luau", LEST + "it('other', function() end)");
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.run("headless")).containsEntry("rare/b.spec.luau::other", "skipped");
      assertThat(editor.run("headless", "rare/b.spec.luau"))
          .isEqualTo(Map.of("rare/b.spec.luau::other", "passed"));
    }
  }

  @Test
  void cancellingLeavesNoTestWaiting() {
    project.write(
        "src/a.spec.luau",
        LEST + "it('spins', function() while true do end end) it('waits', function() end)");
    project.write("troupe.toml", "[settings]\ntimeout_ms = 600000");
    try (var editor = new Editor(project, Map.of())) {
      String run = editor.start("headless", Map.of());
      editor.await("running", running -> text(running, "id").endsWith("spins"));
      editor.send(Map.of("kind", "cancel", "run", run));
      assertThat(editor.verdicts(run).values()).containsExactly("errored", "skipped");
      assertThat(editor.ended(run).path("exit").asInt()).isEqualTo(130);
    }
  }

  @Test
  void aSpecThatNoLongerLoadsErrorsItsTests() {
    project.write("src/a.spec.luau", "require('./lib') " + SUM).write("src/lib.luau", "return 1");
    try (var editor = new Editor(project, Map.of())) {
      project.write("src/lib.luau", "error('boom')");
      assertThat(editor.run("headless"))
          .isEqualTo(Map.of("src/a.spec.luau", "errored", PASSES, "errored", FAILS, "errored"));
    }
  }

  @Test
  void aSnapshotMismatchIsNeverShownAsAPassAndCanBeAccepted() {
    String spec = LEST + "it('snap', function() expect({ n = %d }).toMatchSnapshot() end)";
    project.write("src/a.spec.luau", spec.formatted(1)).run().exits(0);
    project.write("src/a.spec.luau", spec.formatted(2));
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.run("headless").values()).containsExactly("failed");
      assertThat(text(editor.of("1", "result").getFirst(), "findings")).contains("n = 1", "n = 2");
      assertThat(editor.verdicts(editor.start("headless", Map.of("update", true))).values())
          .containsExactly("passed");
      project.run().exits(0);
    }
  }

  @Test
  void aTestThatPassesOnARetryIsNeverShownAsFailed() {
    project
        .write("troupe.toml", "[suites.unit]\ninclude = ['src/*']\nbackend = 'lune'\nretries = 1")
        .write(
            "src/a.spec.luau",
            LEST
                + "local fs = require('@lune/fs') it('flaky', function()\n"
                + "local was = fs.isFile('tried') fs.writeFile('tried', '') assert(was) end)");
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.run("headless").values()).containsExactly("passed");
      assertThat(editor.of("1", "output").toString()).contains("Flaky");
    }
  }

  @Test
  void coverageComesByLineBranchAndFunction() {
    project
        .write("src/lib.luau", "return function(n)\nif n then\nreturn 1\nend\nreturn 2\nend")
        .write("src/a.spec.luau", LEST + "it('x', function() require('./lib')(true) end)");
    try (var editor = new Editor(project, Map.of())) {
      editor.ended(editor.start("headless", Map.of("coverage", true)));
      JsonNode lib = editor.await("coverage", file -> text(file, "path").equals("src/lib.luau"));
      assertThat(lib.path("branches").findValuesAsText("hits")).containsExactly("1", "0");
      assertThat(lib.path("functions").findValuesAsText("hits")).containsExactly("1");
      JsonNode hits = lib.path("hits");
      assertThat(List.of(hits.path("3").asInt(-1), hits.path("5").asInt(-1))).containsExactly(1, 0);
    }
  }

  @Test
  void aContinuousRunRunsWhatASaveAffects() {
    project.write("lib/b.spec.luau", LEST + "it('other', function() end)");
    try (var editor = new Editor(project, Map.of())) {
      String run = editor.start("headless", Map.of("continuous", true));
      assertThat(editor.verdicts(run + "/1")).hasSize(3);
      project.write("src/a.spec.luau", SUM.replace("1, 3", "1, 2"));
      String pass =
          text(
              editor.await(
                  "result",
                  result ->
                      text(result, "id").equals(FAILS) && text(result, "status").equals("passed")),
              "run");
      assertThat(editor.verdicts(pass)).containsOnlyKeys(PASSES, FAILS);
      editor.send(Map.of("kind", "cancel", "run", run));
      editor.ended(run);
      assertThat(editor.all("began")).allMatch(began -> text(began, "of").equals(run));
    }
  }

  @Test
  void cancellingAPassLeavesItsContinuousRunWatching() {
    project
        .write("src/a.spec.luau", LEST + "it('spins', function() while true do end end)")
        .write("troupe.toml", "[settings]\ntimeout_ms = 600000");
    try (var editor = new Editor(project, Map.of())) {
      editor.start("headless", Map.of("continuous", true));
      String pass = text(editor.await("running", _ -> true), "run");
      editor.send(Map.of("kind", "cancel", "run", pass));
      assertThat(editor.verdicts(pass).values()).containsExactly("errored");
      project.write("src/a.spec.luau", LEST + "it('spins', function() end)");
      editor.await("result", result -> text(result, "status").equals("passed"));
    }
  }

  @Test
  void aTerminalsRunShowsOnlyInItsOwnProject(@TempDir Path elsewhere) {
    try (var editor = new Editor(project, Map.of())) {
      new Sandbox(elsewhere).write("a.spec.luau", SUM).run().exits(1);
      project.run("list").exits(0);
      project.run("src/a.spec.luau:2").exits(0);
      String run = text(editor.await("began", _ -> true), "run");
      assertThat(editor.verdicts(run)).isEqualTo(Map.of(PASSES, "passed"));
      assertThat(editor.all("began")).hasSize(1);
    }
  }
}
