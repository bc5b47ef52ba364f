package dev.troupe.lunit;

import static dev.troupe.lunit.LunitSandbox.test;
import static dev.troupe.lunit.LunitSandbox.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.studio.OpenStudio;
import dev.troupe.studio.StandIns;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code troupe lunit --studio}, with the real compiler and a stand-in Studio. */
class LunitStudioTest {
  private static final String PLACE =
      """
      {"name": "game", "tree": {"$className": "DataModel", "ReplicatedStorage": {
        "rbxts_include": {"$path": "include", "node_modules": {"$className": "Folder",
          "@rbxts": {"$className": "Folder", "lunit": {"$path": "node_modules/@rbxts/lunit"}}}},
        "Tests": {"$path": "out"}}}}
      """;

  private static final String MIXED =
      """
      import { Assert, Tag, Test } from "@rbxts/lunit";
      class Mixed {
        @Test @Tag("Studio") public engine() {
          task.wait();
          Assert.equal(new Instance("Part").ClassName, "Part");
        }
        @Test @Tag("Lune") public headless() { throw "not for Studio"; }
        @Test public fails() { Assert.equal(1, 2); }
      }
      export = Mixed;
      """;

  private static void configure(Sandbox project, String more) {
    project.write(
        ".vscode/settings.json",
        "{\"lunit.studio.executablePath\": \"%s\", %s}".formatted(StandIns.studio(project), more));
  }

  @Test
  void aPackageGetsAGeneratedPlaceAndItsGroupsStayWhole(@TempDir Path folder) throws IOException {
    String usesState = "import { state } from './state';";
    Sandbox project =
        LunitSandbox.create(folder, "@scope/package")
            .write("src/state.ts", "export const state = { seen: '' };")
            .write(
                "src/z.test.ts", test(usesState, "state.seen += 'z';").replace("Subject", "First"))
            .write(
                "src/a.test.ts",
                test(usesState, "Assert.equal(state.seen, 'z');").replace("Subject", "Second"))
            .write(
                "src/b.test.ts",
                test(usesState, "Assert.equal(state.seen, '');").replace("Subject", "Apart"))
            .write("src/mixed.test.ts", MIXED);
    configure(
        project,
        """
        "lunit.lune.parallel.dependencyGroups": [["z.test", "a.test"]],
        "lunit.studio.placeFile": "${workspaceFolder}/built/place.rbxl"
        """);

    assertThat(verdicts(project.run("lunit", "--studio", "--json").exits(1)))
        .map(verdict -> verdict.split(":", 2)[0])
        .containsExactlyInAnyOrder(
            "First.works passed",
            "Second.works passed",
            "Apart.works passed",
            "Mixed.engine passed",
            "Mixed.fails failed");
    assertThat(StandIns.starts(project))
        .singleElement()
        .asString()
        .endsWith(project.root() + "/built/place.rbxl");
  }

  @Test
  void aGameUsesAnOpenStudioUnlessThatIsTurnedOff(@TempDir Path folder) throws IOException {
    String many =
        IntStream.range(0, 150)
            .mapToObj("@Test public t%d() {}"::formatted)
            .collect(Collectors.joining());
    Sandbox project =
        LunitSandbox.create(folder, "game")
            .write("default.project.json", PLACE)
            .write(
                "src/a.test.ts",
                test(
                    "",
                    "game.GetService('Workspace').SetAttribute('ran', true); }"
                        + many
                        + "helper() {"));
    int port = OpenStudio.install(project);
    configure(project, "\"lunit.studio.liveSync.enabled\": false");
    project.run("lunit").exits(0);

    try (var studio =
        new OpenStudio(
            project, StandIns.build(project, folder.resolve("open.rbxl")), List.of(port))) {
      studio.awaitPanel("Connected");
      configure(project, "");

      assertThat(project.run("lunit").exits(0).out()).contains("151 passed");

      assertThat(studio.ask("eval return workspace:GetAttribute('ran')")).isEqualTo("true");
      assertThat(StandIns.starts(project)).hasSize(1);
    }

    configure(
        project,
        "\"lunit.studio.liveSync.enabled\": false, \"lunit.studio.buildPlaceCommand\": \"echo no luck\"");
    Outcome unbuilt = project.run("lunit").exits(2);
    assertThat(unbuilt.out() + unbuilt.err()).contains("no luck", "lunit.studio.rojoProject");
  }

  @Test
  void installTakesItsPortFromTheSettings(@TempDir Path folder) {
    var project =
        new Sandbox(folder)
            .write(".vscode/settings.json", "{\"lunit.studio.liveSync.port\": 41000}");

    assertThat(project.run("studio", "install").exits(0).out()).contains("ports 41000 to 41009");
  }
}
