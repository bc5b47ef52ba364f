package dev.troupe.lunit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Lunit project as a member of another. */
class LunitMemberTest {
  @Test
  void itIsBuiltInItsOwnFolderAndReportedFromTheRoot(@TempDir Path folder) throws IOException {
    Sandbox project = LunitSandbox.create(folder, "@test/member");
    Path member = Files.createDirectory(project.root().resolve("ts"));
    for (String name : new String[] {"package.json", "tsconfig.json", "node_modules"}) {
      Files.move(project.root().resolve(name), member.resolve(name));
    }
    project
        .write("a.spec.luau", Sandbox.LEST + "it('root', function() end)")
        .write("ts/troupe.toml", "")
        .write("ts/src/fare.ts", "export function fare() {\n  return 3;\n}")
        .write(
            "ts/src/fare.test.ts",
            LunitSandbox.test("import { fare } from './fare';", "Assert.equal(fare(), 4);"));

    Outcome run = project.run("--coverage").exits(1);
    assertThat(run.out()).contains("ts/src/fare.test.ts:4", "fare.ts", "1 failed, 1 passed");

    project
        .write("ts/src/fare.ts", "export function fare() {\n  return 4;\n}")
        .write(
            "ts/troupe.toml",
            "[suites.l]\ninclude = ['src/*.test.ts']\nframework = 'lunit'\nbackend = 'lune'");
    assertThat(project.json().exits(0).verdicts()).containsOnlyKeys("root", "works");
  }
}
