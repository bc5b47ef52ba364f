package dev.troupe.studio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each framework but lest and Lunit, which have tests of their own, in a real engine. */
class FrameworksTest {
  private static final Map<String, String> VERDICTS =
      Map.of(
          "testez passes",
          "pass",
          "testez fails",
          "fail",
          "jest mocks",
          "pass",
          "jest fails",
          "fail",
          "ok.luau",
          "pass",
          "bad.luau",
          "fail");

  private final Sandbox box;

  FrameworksTest(@TempDir Path folder) {
    box =
        new Sandbox(folder)
            .write(
                "troupe.toml",
                """
            [place]
            universe_id = 1
            place_id = 2
            file = "game.rbxl"
            [suites.specs]
            include = ["src/*.spec.luau"]
            live = true
            [suites.scripts]
            include = ["scripts/*"]
            framework = "script"
            live = true
            """)
            .write("default.project.json", StandIns.ROJO_PROJECT)
            .write("scripts/ok.luau", "task.wait()")
            .write("scripts/bad.luau", "return 3")
            .write("src/answer.luau", "return require(script.Parent.data).answer")
            .write("src/data.json", "{\"answer\": 42}")
            .write("src/JestGlobals.luau", "error('Troupe supplies this')")
            .write(
                "src/init.spec.luau",
                "return function() beforeAll(function(context) context.shared = 1 end) end")
            .write(
                "src/ez.spec.luau",
                """
            return function()
              it("testez passes", function(context)
                task.wait()
                expect(require(script.Parent.answer) + context.shared).to.equal(43)
              end)
              it("testez fails", function()
                expect(1).to.equal(2)
              end)
            end
            """)
            .write(
                "src/jest.spec.luau",
                """
            local Jest = require(script.Parent.JestGlobals)
            local it, expect, jest = Jest.it, Jest.expect, Jest.jest
            it("jest mocks", function()
              jest.mock(script.Parent.data, function() return { answer = 7 } end)
              expect(require(script.Parent.answer)).toBe(7)
              jest.useFakeTimers()
              local rang = false
              task.delay(3600, function() rang = true end)
              jest.runAllTimers()
              expect(rang).toBe(true)
            end)
            it("jest fails", function()
              expect(1).toBe(2)
            end)
            """);
  }

  private void check(Outcome outcome) {
    assertThat(outcome.exits(1).verdicts()).as("%s", outcome).isEqualTo(VERDICTS);
    assertThat(outcome.result("testez fails").at("/failure/line").asInt()).isEqualTo(7);
    assertThat(outcome.result("jest fails").at("/failure/line").asInt()).isEqualTo(13);
  }

  @Test
  void inAnOpenStudio() {
    int port = OpenStudio.install(box);
    try (var studio =
        new OpenStudio(box, StandIns.build(box, box.root().resolve("game.rbxl")), List.of(port))) {
      studio.awaitPanel("Connected");

      check(box.json("--backend", "studio"));
    }
  }

  @Test
  void inTheCloud() throws IOException {
    StandIns.build(box, box.root().resolve("game.rbxl"));
    try (var cloud = new FakeCloud(box)) {
      check(box.json("--backend", "cloud"));

      assertThat(cloud.tasks)
          .as("one for each suite")
          .extracting(FakeCloud.Task::timeout)
          .containsExactly("300s", "300s");
    }
  }

  @Test
  void inACloudPlaceThatHoldsNoneOfThem() throws IOException {
    box.write("troupe.toml", box.read("troupe.toml").replace("file = \"game.rbxl\"", ""));
    try (var _ = new FakeCloud(box)) {
      check(box.json("--backend", "cloud"));
    }
  }
}
