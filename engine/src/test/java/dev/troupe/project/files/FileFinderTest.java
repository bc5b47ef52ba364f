package dev.troupe.project.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.input.ToolError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFinderTest {
  @TempDir Path root;

  private static List<String> specsIn(Path folder) {
    return new FileFinder(folder).find(Globs.of("**/*.spec.luau"));
  }

  private String create(String path) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.createFile(root.resolve(path));
    return path;
  }

  /** Java cannot spell a name that is not UTF-8. */
  private void shell(String script) throws IOException, InterruptedException {
    assertThat(new ProcessBuilder("sh", "-c", script).directory(root.toFile()).start().waitFor())
        .isZero();
  }

  @Test
  void aLargeTreeIsFoundWholeAndInOrder() throws IOException {
    var expected = new ArrayList<String>();
    for (int folder = 1000; folder < 1400; folder++) {
      expected.add(create(folder / 20 + "/" + folder + ".lua/a.spec.luau"));
      create(folder / 20 + "/" + folder + ".lua/node_modules/b.spec.luau");
    }
    assertThat(specsIn(root)).isEqualTo(expected);
  }

  @Test
  void onlyTheRootMayBeALink() throws IOException {
    create("real/src/a.spec.luau");
    Files.createSymbolicLink(root.resolve("real/again"), root.resolve("real/src"));
    Files.createSymbolicLink(root.resolve("link"), root.resolve("real"));
    assertThat(specsIn(root.resolve("link"))).containsExactly("src/a.spec.luau");
  }

  @Test
  void aNameThatIsNotUtf8MattersOnlyOnTheWayToASpec() throws IOException, InterruptedException {
    create("a.spec.luau");
    shell("mkdir \"$(printf 'caf\\351')\"");
    assertThat(specsIn(root)).containsExactly("a.spec.luau");

    shell("touch \"$(printf 'caf\\351')/b.spec.luau\"");
    assertThatThrownBy(() -> specsIn(root))
        .isInstanceOf(ToolError.class)
        .hasMessageContaining("b.spec.luau has a name that is not UTF-8");
  }
}
