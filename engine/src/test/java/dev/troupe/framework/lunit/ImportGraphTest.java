package dev.troupe.framework.lunit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.input.TextFile;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.typescript.ImportGraph;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportGraphTest {
  private static final List<String> TESTS =
      List.of("src/a.test.ts", "src/b.test.ts", "src/c.test.ts");

  @TempDir Path root;

  private List<String> affectedBy(String path) {
    Map.of(
            "node_modules/@rbxts/lunit/package.json", "{}",
            "src/a.test.ts",
                "import { Test } from '@rbxts/lunit'; import type { A } from 'shared/kit';",
            "src/b.test.ts", "import './other'; // import './shared/kit/part'",
            "src/c.test.ts", "import { C } from '@alias/unknown';",
            "src/other.ts", "",
            "src/shared/kit/index.ts", "export * from './part';",
            "src/shared/kit/part.tsx", "")
        .forEach((file, text) -> TextFile.replace(root.resolve(file), text));
    var workspace = new Workspace(root, Map.of(), false);
    var settings = LunitSettings.read(workspace, root, Map.of());
    return TESTS.stream()
        .filter(ImportGraph.affectedBy(workspace, settings.compile(), Set.of(path)))
        .toList();
  }

  @Test
  void aSourceAffectsItsImportersAndWhatCannotBeFollowed() {
    assertThat(affectedBy("src/shared/kit/part.tsx"))
        .containsExactly("src/a.test.ts", "src/c.test.ts");
  }

  @Test
  void anyOtherInputAffectsEveryTestAndOutputNone() {
    for (String input :
        List.of("tsconfig.json", "src/globals.d.ts", "src/hand.luau", LunitSettings.FILE)) {
      assertThat(affectedBy(input)).isEqualTo(TESTS);
    }
    for (String other : List.of("out/a.test.luau", "README.md", ".github/ci.yml")) {
      assertThat(affectedBy(other)).isEmpty();
    }
  }
}
