package dev.troupe.editor;

import static dev.troupe.editor.Editor.text;
import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditorTreeTest {
  private static final String CART =
      """
      import { Decorators, DisplayName, Tag, Test } from "@rbxts/lunit";
      @Tag("Shop")
      class CartTests {
        /** Totals are in cents. */
        @Test public sumsJSONPrices() {}
        @Test @Tag("Studio") @DisplayName("Shows a price") public renders() {}
        @Test @Decorators.Each([
          [1, 2],
          [3, 4],
        ]) public adds(a: number, b: number) {}
      }
      export = CartTests;
      """;

  private final Sandbox project;

  EditorTreeTest(@TempDir Path temporary) {
    project = new Sandbox(temporary);
  }

  @Test
  void namesakesGetIdsOfTheirOwnAndNamesStayText() {
    project
        .write("troupe.toml", "[suites.unit]\ninclude = ['*.spec.luau']\nframework = 'jest'")
        .write(
            "a.spec.luau",
            """
            local Jest = require('@pkg/JestGlobals') local it = Jest.it Jest.describe('g', function()
              it('x', function() end)
              it('x', function() error('the second') end)
              it('x#2', function() end)
              it.skip('\\0\\27[2J', function() end)
            end)
            """);
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.nodes("a.spec.luau", "label"))
          .containsExactly("g", "x", "x", "x#2", "␀␛[2J");
      assertThat(editor.nodes("a.spec.luau", "line")).containsExactly("1", "2", "3", "4", "5");
      assertThat(editor.nodes("a.spec.luau", "id")).doesNotHaveDuplicates();
      assertThat(editor.nodes("a.spec.luau", "tags").getLast()).isEqualTo("[\"skip\"]");
      assertThat(editor.run("headless"))
          .containsEntry("a.spec.luau::g::x", "passed")
          .containsEntry("a.spec.luau::g::x#2", "failed");
    }
  }

  @Test
  void followsSavesAndKeepsTheTestsOfAHalfTypedFile() throws IOException {
    project.write("src/a.spec.luau", LEST + "it('one', function() end)");
    try (var editor = new Editor(project, Map.of())) {
      project.write("src/a.spec.luau", LEST + "it('one', function(");
      JsonNode broken = editor.await("spec", spec -> spec.has("error"));
      assertThat(text(broken, "nodes")).contains("::one");

      project.write("src/a.spec.luau", LEST + "it('two', function() end)");
      assertThat(editor.await("spec", spec -> text(spec, "nodes").contains("::two")).has("error"))
          .isFalse();

      Files.move(project.root().resolve("src"), project.root().resolve("lib"));
      editor.await("removed", removed -> text(removed, "id").equals("src/a.spec.luau"));
      assertThat(editor.nodes("lib/a.spec.luau", "label")).containsExactly("two");
    }
  }

  @Test
  void aSpecIsListedAgainWhenTheModuleThatBrokeItIsMended() {
    project
        .write("a.spec.luau", LEST + "it(require('./name'), function() end)")
        .write("name.luau", "return (");
    try (var editor = new Editor(project, Map.of())) {
      assertThat(text(editor.spec("a.spec.luau"), "error")).contains("name.luau");
      project.write("name.luau", "return 'mended'");
      editor.await("spec", spec -> text(spec, "nodes").contains("mended"));
    }
  }

  @Test
  void aSpecThatHangsAsItLoadsIsNamedAndCanBeDeleted() throws IOException {
    project
        .write("troupe.toml", "[settings]\ntimeout_ms = 600000")
        .write("a.spec.luau", LEST + "it('one', function() end)");
    try (var editor = new Editor(project, Map.of())) {
      project.write("b.spec.luau", LEST + "while true do end");
      assertThat(text(editor.spec("b.spec.luau"), "error")).contains("still loading");
      assertThat(editor.run("headless", "a.spec.luau")).containsValue("passed");
      Files.delete(project.root().resolve("b.spec.luau"));
      Running.await(() -> "the listing's end", () -> editor.all("listed").size() == 2);
    }
  }

  @Test
  void aGameFolderNamedTargetIsFollowed() {
    project
        .write("default.project.json", "{\"name\": \"game\", \"tree\": {\"$path\": \"src\"}}")
        .write("src/target/a.spec.luau", LEST + "it('one', function() end)");
    try (var editor = new Editor(project, Map.of())) {
      project.write("src/target/a.spec.luau", LEST + "it('two', function() end)");
      editor.await("spec", spec -> text(spec, "nodes").contains("::two"));
    }
  }

  @Test
  void aBrokenConfigIsAProblemUntilItIsMended() {
    project
        .write("a.spec.luau", LEST + "it('one', function() end)")
        .write("troupe.toml", "[suites");
    try (var editor = new Editor(project, Map.of())) {
      assertThat(text(editor.all("listed").getFirst(), "problems")).contains("troupe.toml");
      assertThat(text(editor.ended(editor.start("headless", Map.of())), "problems"))
          .contains("troupe.toml");
      project.write("troupe.toml", "[farm]\nurl = 'https://127.0.0.1:9'");
      JsonNode listed = editor.await("listed", message -> message.path("problems").isEmpty());
      assertThat(listed.path("profiles").findValuesAsText("id"))
          .containsExactly("headless", "lune", "studio", "farm");
      assertThat(editor.run("headless")).containsExactly(Map.entry("a.spec.luau::one", "passed"));
    }
  }

  @Test
  void aSuiteForAnEngineIsListedWithoutItAndSkippedByOtherProfiles() {
    project
        .write("troupe.toml", "[suites.real]\ninclude = ['*.spec.luau']\nbackend = 'gargantuan'")
        .write("a.spec.luau", LEST + "it('one', function() end)")
        .write("b.spec.luau", LEST + "game:GetService('Players')");
    try (var editor = new Editor(project, Map.of())) {
      assertThat(text(editor.spec("a.spec.luau"), "profiles")).isEqualTo("[\"gargantuan\"]");
      assertThat(editor.spec("b.spec.luau").has("error")).isFalse();
      assertThat(editor.run("headless")).containsExactly(Map.entry("a.spec.luau::one", "skipped"));
    }
  }

  @Test
  void lunitTestsComeFromTheSourceSavedOrNot() {
    withLunit();
    try (var editor = new Editor(project, Map.of())) {
      assertThat(editor.nodes("src/cart.test.ts", "label"))
          .containsExactly("Cart tests", "Sums JSON prices", "Renders", "Adds", "[1]", "[2]");
      assertThat(editor.nodes("src/cart.test.ts", "description"))
          .containsExactly(
              "Shop", "Totals are in cents.", "Shows a price · Studio", "each x2", "1, 2", "3, 4");
      assertThat(editor.nodes("src/cart.test.ts", "profiles").get(2)).isEqualTo("[\"studio\"]");

      String typing = CART.replace("sumsJSONPrices", "isRenamed") + "class Half { @Test public";
      editor.send(Map.of("kind", "edit", "path", "src/cart.test.ts", "text", typing));
      editor.await("spec", spec -> text(spec, "nodes").contains("Is renamed"));
      assertThat(project.root().resolve("out")).doesNotExist();
    }
  }

  @Test
  void theEditorsSettingsApply() {
    withLunit();
    var settings =
        Map.<String, Object>of(
            "lunit.explorer.humanizeNames",
            false,
            "lunit.explorer.displayName",
            "label",
            "lunit.studio.enabled",
            false,
            "lunit.lune.slowTags",
            List.of("slow"));
    try (var editor = new Editor(project, settings)) {
      assertThat(editor.nodes("src/cart.test.ts", "label"))
          .startsWith("CartTests", "sumsJSONPrices", "Shows a price");
      assertThat(editor.all("listed").getFirst().path("profiles").findValuesAsText("id"))
          .containsExactly("headless", "headless-full", "lune", "lune-full");
    }
  }

  @Test
  void studioStatusFollowsThePluginsInstallation() {
    withLunit();
    project.setEnv("TROUPE_STUDIO_PLUGINS", project.outside().resolve("plugins").toString());
    try (var editor = new Editor(project, Map.of())) {
      editor.await("studio", state -> state.path("needsPlugin").asBoolean());
      project.run("studio", "install").exits(0);
      JsonNode state = editor.await("studio", seen -> !seen.path("needsPlugin").asBoolean());
      assertThat(state.path("connected").asBoolean()).isFalse();
      assertThat(text(state, "details")).contains("127.0.0.1");
    }
  }

  @Test
  void badRequestsAreRefusedAndTheSessionGoesOn() {
    project.write("a.spec.luau", LEST + "it('one', function() end)");
    try (var editor = new Editor(project, Map.of())) {
      List<String> bad =
          List.of(
              "x",
              "null",
              "[]",
              "{}",
              "{\"kind\":\"dance\"}",
              "{\"kind\":\"run\"}",
              "{\"kind\":\"open\",\"protocol\":1}",
              "[".repeat(5000));
      editor.type(String.join("\r\n", bad) + "\r\n\r\n");
      assertThat(text(editor.ended(editor.start("lun", Map.of())), "problems"))
          .contains("did you mean");
      assertThat(editor.all("rejected")).hasSameSizeAs(bad);
      assertThat(editor.run("headless")).containsValue("passed");
    }
  }

  private void withLunit() {
    project
        .write(
            "package.json",
            "{\"name\": \"@shop/cart\", \"devDependencies\": {\"@rbxts/lunit\": \"4\"}}")
        .write("tsconfig.json", "{}")
        .write("src/cart.test.ts", CART);
  }
}
