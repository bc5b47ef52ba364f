package dev.troupe.framework.lunit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.input.TextFile;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.typescript.CompiledModules;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompiledModulesTest {
  @TempDir Path root;

  private Map<String, String> pair(String... files) {
    Stream.of(files).forEach(file -> TextFile.replace(root.resolve(file), ""));
    var workspace = new Workspace(root, Map.of(), false);
    var settings = LunitSettings.read(workspace, root, Map.of());
    return CompiledModules.of(
        workspace, settings.compile(), LunitSuites.testFiles(workspace, settings));
  }

  @Test
  void aSourceWithNoOutputDoesNotBorrowAnothers() {
    assertThat(
            pair(
                "src/a/x.test.ts",
                "src/b/x.test.ts",
                "src/index.spec.tsx",
                "out/a/x.test.luau",
                "out/init.spec.lua"))
        .isEqualTo(
            Map.of(
                "src/a/x.test.ts", "out/a/x.test.luau", "src/index.spec.tsx", "out/init.spec.lua"));
  }

  @Test
  void anOldCopyOfTheOutputIsPassedOver() {
    assertThat(pair("src/x.test.ts", "out/x.test.luau", "backup/src/x.test.luau"))
        .isEqualTo(Map.of("src/x.test.ts", "out/x.test.luau"));
  }

  @Test
  void aNestedPackageHasItsOwnOutput() {
    assertThat(
            pair(
                "src/x.test.ts",
                "out/x.test.luau",
                "lib/tsconfig.json",
                "lib/src/x.test.ts",
                "lib/dist/x.test.luau"))
        .isEqualTo(
            Map.of(
                "src/x.test.ts", "out/x.test.luau", "lib/src/x.test.ts", "lib/dist/x.test.luau"));
  }
}
