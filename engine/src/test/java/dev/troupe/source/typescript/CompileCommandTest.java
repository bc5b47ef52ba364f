package dev.troupe.source.typescript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.input.TextFile;
import dev.troupe.project.files.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCommandTest {
  @TempDir Path root;

  private CompileCommand command(String text) {
    TextFile.replace(
        root.resolve("package.json"),
        """
        {"scripts": {"build": "rbxtsc --rojo 'my game.project.json'", "all": "npm run build",
          "hooked": "rbxtsc", "prehooked": "generate", "loop": "npm run loop"}}\
        """);
    return CompileCommand.of(new Workspace(root, Map.of(), false), text);
  }

  @Test
  void onlyTheProjectsOwnCompilerOnItsOwnIsKeptWarm() {
    assertThat(command("npx rbxtsc").compilerArguments()).contains(List.of());
    assertThat(command("pnpm all").compilerArguments())
        .contains(List.of("--rojo", "my game.project.json"));
    for (String other :
        List.of(
            "rbxtsc",
            "npx rbxtsc && cp a b",
            "X=1 npx rbxtsc",
            "npm run hooked",
            "npm run loop",
            "npm run build -- -v")) {
      assertThat(command(other).compilerArguments()).as(other).isEmpty();
    }
  }

  @Test
  void rojoFlagsAreFollowedThroughScripts() {
    assertThat(command("concurrently npm:all \"rbxtsc --rojo=./b.project.json\"").rojoFiles())
        .containsExactlyInAnyOrder("my game.project.json", "b.project.json");
  }
}
