package dev.troupe.editor;

import static dev.troupe.editor.Editor.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.lunit.LunitSandbox;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditorLunitTest {
  private static final String SPEC = "src/a.test.ts";
  private static final String IN = SPEC + "::A::";

  @Test
  void testsThatOnlyARunFindsStayUntilARunDoesNot(@TempDir Path temporary) throws IOException {
    String base =
        """
        import { Test } from "@rbxts/lunit";
        export class Base { @Test public inherited() { error("no"); } }
        """;
    String source =
        """
        import { Test } from "@rbxts/lunit";
        import { Base } from "./base";
        class A extends Base {
          @Test
          public own() {}
        }
        export = A;
        """;
    Sandbox project =
        LunitSandbox.create(temporary, "@shop/a").write("src/base.ts", base).write(SPEC, source);
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.nodes(SPEC, "line")).containsExactly("3", "4");
      assertThat(editor.run("headless")).containsEntry(IN + "inherited", "failed");
      editor.send(Map.of("kind", "edit", "path", SPEC, "text", source.replace("own", "typed")));
      editor.await("spec", spec -> text(spec, "nodes").contains("typed"));
      assertThat(editor.nodes(SPEC, "id")).contains(IN + "inherited");

      editor.send(Map.of("kind", "edit", "path", SPEC));
      project.write("src/base.ts", base.replace("inherited", "renamed"));
      editor.run("headless");
      editor.await("spec", spec -> text(spec, "nodes").contains("renamed"));
      assertThat(editor.nodes(SPEC, "id")).doesNotContain(IN + "inherited");
    }
  }

  @Test
  void profilesRowsAndSlowTests(@TempDir Path temporary) throws IOException {
    String source =
        """
        import { Assert, Decorators, Tag, Test } from "@rbxts/lunit";
        const ROWS = [[1], [2]];
        class A {
          @Test @Decorators.Each([[1], [2]]) public rows(n: number) { Assert.equal(n, 1); }
          @Test @Decorators.Each(ROWS) public computed(n: number) {}
          @Test @Tag("slow") public sweeps() {}
          @Test @Tag("Studio") public renders() {}
        }
        export = A;
        """;
    Sandbox project = LunitSandbox.create(temporary, "@shop/a").write(SPEC, source);
    try (var editor = new Editor(project, Map.of("lunit.lune.slowTags", List.of("Slow")))) {
      assertThat(editor.run("headless"))
          .isEqualTo(
              Map.of(
                  IN + "rows::[1]", "passed",
                  IN + "rows::[2]", "failed",
                  IN + "computed::[1]", "passed",
                  IN + "computed::[2]", "passed",
                  IN + "renders", "skipped"));
      assertThat(editor.of("1", "output").toString())
          .contains("Left out 1 slow test(s): run with a Full profile")
          .containsSubsequence("#1 started: ", "#1 FAIL ", "wall time", "longest block");
      assertThat(editor.run("headless", IN + "rows::[1]"))
          .isEqualTo(Map.of(IN + "rows::[1]", "passed"));
      assertThat(editor.run("headless", IN + "computed::[2]"))
          .containsOnlyKeys(IN + "computed::[2]");
      var hidden = Map.of("exclude", List.of(IN + "computed::[1]", IN + "rows"));
      String partial = editor.start("headless", hidden);
      assertThat(editor.verdicts(partial)).containsOnlyKeys(IN + "computed::[2]", IN + "renders");
      assertThat(editor.of(partial, "output").toString()).contains("Left out 1 slow");
      assertThat(editor.run("lune", IN + "sweeps")).isEqualTo(Map.of(IN + "sweeps", "passed"));
      assertThat(editor.run("lune-full", SPEC)).containsEntry(IN + "sweeps", "passed");

      assertThat(project.run().exits(1).toString())
          .as("a terminal gets the settings too")
          .contains("1 slow test");

      project.write(SPEC, source.replace("n, 1", "n, missing"));
      String run = editor.start("headless", Map.of("include", List.of(IN + "rows")));
      assertThat(editor.verdicts(run).values()).containsExactly("errored", "errored");
      assertThat(text(editor.ended(run), "problems")).contains("missing");
    }
  }
}
