package dev.troupe.lunit;

import static dev.troupe.lunit.LunitSandbox.test;
import static dev.troupe.lunit.LunitSandbox.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LunitLayoutTest {
  private static final String INCLUDE =
      """
      {"$path": "include", "node_modules": {"$className": "Folder", "@rbxts": {"$path": "node_modules/@rbxts"}}}""";

  @TempDir Path folder;

  private Sandbox withVectorTest() throws IOException {
    return LunitSandbox.create(folder, "unscoped")
        .write("src/shared/reach.json", "{\"studs\": 5}")
        .write(
            "src/tests/reach.test.ts",
            test(
                "import reach from '../shared/reach.json';",
                "Assert.equal(new Vector3(3, 4, 0).Magnitude, reach.studs);"));
  }

  @Test
  void aGameRunsInItsRojoTree() throws IOException {
    String place =
        """
        {"name": "game", "tree": {"$className": "DataModel",
          "ReplicatedStorage": {"rbxts_include": %s, "Shared": {"$path": "out/shared"}},
          "ServerStorage": {"Tests": {"$path": "out/tests"}}}}"""
            .formatted(INCLUDE);
    Sandbox project =
        withVectorTest()
            .write("test.project.json", place)
            .write("zoo.project.json", place)
            .write(
                "package.json",
                "{\"name\": \"game\", \"scripts\": {\"build\": \"rbxtsc --rojo test.project.json\"}}")
            .write(".vscode/settings.json", "{\"lunit.compileCommand\": \"npm run build\"}");
    for (String backend : List.of("--lune", "--native")) {
      assertThat(project.run("lunit", backend).exits(0).out())
          .contains("#1 PASS ServerStorage.Tests.reach.test (");
    }

    project.write(".vscode/settings.json", "{\"lunit.skipCompile\": true}");
    assertThat(project.run("lunit", "--lune").exits(2).err())
        .contains("test.project.json, zoo.project.json", "lunit.lune.projectFile");
    project.write(
        ".vscode/settings.json",
        "{\"lunit.skipCompile\": true, \"lunit.lune.projectFile\": \"zoo.project.json\"}");
    project.run("lunit", "--native").exits(0);
  }

  @Test
  void aModelFindsItsRuntimeFromItsOwnScripts() throws IOException {
    Sandbox project =
        withVectorTest()
            .write(
                "default.project.json",
                "{\"name\": \"model\", \"tree\": {\"$path\": \"out\", \"include\": %s}}"
                    .formatted(INCLUDE));
    for (String backend : List.of("--lune", "--native")) {
      assertThat(verdicts(project.run("lunit", "--json", backend).exits(0)))
          .containsExactly("Subject.works passed");
    }
  }

  @Test
  void theExamplePassesAndMeasuresOnlyItsOwnCode() throws IOException {
    Sandbox project = LunitSandbox.create(folder, "@example/inventory");
    LunitSandbox.copy(LunitSandbox.EXAMPLE.resolve("src"), project, "src");
    LunitSandbox.copy(LunitSandbox.EXAMPLE.resolve(".vscode"), project, ".vscode");
    assertThat(project.run("--coverage").exits(0).out())
        .contains("5 passed, 5 total", "src/inventory.ts")
        .doesNotContain("RuntimeLib", ".luau", "decorator");
  }

  @Test
  void coverageIsOfTheTypeScriptThatTheOutputCameFrom() throws IOException {
    Sandbox project =
        LunitSandbox.create(folder, "@test/coverage")
            .write("troupe.toml", "[coverage]\ninclude = ['src/**', 'out/sign.luau']")
            .write("src/unused.ts", "print(1);")
            .write(
                "src/sign.ts",
                """
                type Sign = number;
                // Lines that compile to none, or to several, shift the Luau's.
                export function signs(values: number[]): Sign[] {
                  return values.map((value) => {
                    if (value < 0) {
                      return -1;
                    }
                    return 1;
                  });
                }
                """)
            .write("src/a.test.ts", test("import { signs } from './sign';", "signs([1, 2]);"));

    project.run("--report", "lcov=lcov.info").exits(0);

    assertThat(project.read("lcov.info").lines().filter(line -> line.matches("(SF|DA):.*")))
        .containsExactly(
            "SF:src/sign.ts",
            "DA:3,1",
            "DA:4,1",
            "DA:5,2",
            "DA:6,0",
            "DA:8,2",
            "SF:src/unused.ts",
            "DA:1,0");
    String whole = project.read("lcov.info");
    assertThat(whole).contains("FNDA:1,signs", "BRDA:5,0,0,0", "BRDA:5,0,1,2", "BRF:2");
    project.run("--shard", "1/2", "--coverage", "--report", "blob=1.blob").exits(0);
    project.run("--shard", "2/2", "--coverage", "--report", "blob=2.blob").exits(0);
    assertThat(project.run("merge", "*.blob", "--coverage-format", "lcov").exits(0).out())
        .isEqualTo(whole);

    project
        .write(".vscode/settings.json", "{\"lunit.skipCompile\": true}")
        .write("src/sign.ts", project.read("src/sign.ts").replace("-1", "-2"));
    String output = project.read("out/sign.luau");
    assertThat(project.run("--coverage").exits(0).out()).contains("out/sign.luau", "src/unused.ts");
    assertThat(project.read("out/sign.luau")).isEqualTo(output);
  }
}
