package dev.troupe.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Specs on the {@code roblox} host take turns if they can reach Lune's files. */
class OutsideWorldTest {
  @ParameterizedTest
  @ValueSource(strings = {"script.Parent.files", "script.Parent[tostring('files')]"})
  void throughAHelper(String helper, @TempDir Path folder) {
    var project =
        new Sandbox(folder)
            .write("troupe.toml", "settings.backend = 'lune'")
            .write("files.luau", "return select(2, pcall(require, '@lune/fs'))");
    for (String name : new String[] {"a", "b"}) {
      project.write(
          name + ".spec.luau",
          """
          local fs, G = require(%s), require("@pkg/JestGlobals")
          G.it("%2$s", function()
            fs.writeFile("tmp.txt", "%2$s")
            require("@lune/task").wait(0.4)
            G.expect(fs.readFile("tmp.txt")).toBe("%2$s")
          end)
          """
              .formatted(helper, name));
    }
    assertThat(project.json("--workers", "2").exits(0).verdicts()).containsOnlyKeys("a", "b");
  }
}
