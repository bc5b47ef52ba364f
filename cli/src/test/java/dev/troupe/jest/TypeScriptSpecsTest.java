package dev.troupe.jest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.lunit.LunitSandbox;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TestEZ and Jest specs, through the real compiler. */
class TypeScriptSpecsTest {
  private static final String LIMITS =
      """
      export const enum Limit { Most = %d }

      export function refuse(isRefused: boolean) {
        if (isRefused) {
          throw "refused";
        }
      }
      """;

  @TempDir Path folder;

  private Sandbox project() throws IOException {
    Sandbox project = LunitSandbox.create(folder, "@test/shop");
    // Without Lunit, the project's compile is Troupe's to work out.
    Files.move(
        project.root().resolve("node_modules/@rbxts/lunit"), project.outside().resolve("lunit"));
    return project
        .write(
            "package.json",
            "{\"name\": \"@test/shop\", \"dependencies\": {\"@rbxts/types\": \"*\"}}")
        .write(
            "test.project.json",
            """
            {"name": "test", "globIgnorePaths": ["**/package.json"], "tree": {"$className": "DataModel", "ReplicatedStorage": {
              "rbxts_include": {"$path": "include", "node_modules": {"$className": "Folder", "@rbxts": {"$path": "node_modules/@rbxts"}}},
              "TS": {"$path": "out"}}}}""")
        .write(
            "node_modules/@rbxts/jest-globals/package.json",
            "{\"name\": \"@rbxts/jest-globals\", \"main\": \"src/init.lua\", \"types\": \"src/index.d.ts\"}")
        .write("node_modules/@rbxts/jest-globals/src/init.lua", "return {}")
        .write(
            "node_modules/@rbxts/jest-globals/src/index.d.ts",
            """
            export declare const test: (name: string, body: () => void) => void;
            export declare const expect: (value: unknown) => { toMatchSnapshot: () => void };
            """)
        .write("src/globals.d.ts", "declare function it(name: string, body: () => void): void;")
        .write("src/limits.ts", LIMITS.formatted(1))
        .write(
            "src/limits.spec.ts",
            """
            import { Limit, refuse } from "./limits";

            export = () => {

              it("inlines", () => {
                assert((Limit.Most as number) === 1);
              });

              it("refuses", () => {
                refuse(true);
              });
            };
            """)
        .write(
            "src/cart.test.ts",
            """
            import { expect, test } from "@rbxts/jest-globals";

            test("is stored", () => expect([1]).toMatchSnapshot());
            """);
  }

  @Test
  void runsChoosesAndReportsByTheSource() throws IOException {
    Sandbox project = project();
    Outcome all = project.json("--coverage", "--report", "lcov=lcov.info").exits(1);
    assertThat(all.verdicts())
        .isEqualTo(Map.of("inlines", "pass", "refuses", "fail", "is stored", "pass"));
    assertThat(all.result("refuses").toString())
        .contains("src/limits.ts:5", "src/limits.spec.ts:10")
        .doesNotContain("out/");
    assertThat(project.read("lcov.info"))
        .contains("src/limits.ts", "DA:5,1")
        .doesNotContain("spec");
    assertThat(project.read("src/__snapshots__/cart.test.snap.lua")).contains("is stored");

    assertThat(project.json("src/limits.spec.ts:6").exits(0).verdicts())
        .containsOnlyKeys("inlines");

    project.write(".gitignore", "node_modules\nout\ninclude\n");
    project
        .start(
            List.of(
                "sh",
                "-c",
                "git init -q && git add -A && git -c user.name=t -c user.email=t@t commit -qm start"))
        .finish()
        .exits(0);
    project.write("src/limits.ts", LIMITS.formatted(2));
    assertThat(project.json("--changed").exits(1).verdicts())
        .isEqualTo(Map.of("inlines", "fail", "refuses", "fail"));

    project.write("src/limits.ts", "export const enum Limit {}");
    assertThat(project.run().exits(2).err()).contains("src/limits.spec.ts", "[settings] compile");

    // Such a command gives no source map, so the calls are paired.
    project
        .write("src/limits.ts", LIMITS.formatted(1))
        .write(
            "troupe.toml",
            """
            [suites.unit]
            include = ["src/*.spec.ts"]
            [settings]
            compile = "echo built && npx rbxtsc --type game --rojo test.project.json"
            """);
    assertThat(project.json("src/limits.spec.ts:10").exits(1).verdicts())
        .containsOnlyKeys("refuses");
  }
}
