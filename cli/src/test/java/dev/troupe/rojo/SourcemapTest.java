package dev.troupe.rojo;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The tree against the real {@code rojo sourcemap}. */
class SourcemapTest {
  private static final int SEEDS = 40;

  @Test
  void randomProjectsGiveRojosTree(@TempDir Path folder) throws Exception {
    for (int seed = 0; seed < SEEDS; seed++) {
      Path root = folder.resolve("project " + seed);
      RandomProject.write(seed, root);
      assertThat(Sourcemaps.ofTroupe(root, "default.project.json"))
          .as("seed %d", seed)
          .containsExactlyElementsOf(
              requireNonNull(
                  Sourcemaps.ofRojo(root, "default.project.json"), "Rojo refused " + seed));
      everyFileIsFoundWhereItIs(root);
    }
  }

  /** ROJO_PROJECTS names a folder of projects, such as {@code rojo-test} in Rojo's repository. */
  @Test
  @EnabledIfEnvironmentVariable(named = "ROJO_PROJECTS", matches = ".+")
  void otherPeoplesProjectsGiveRojosTree() throws Exception {
    int compared = 0;
    for (Path file : filesUnder(Path.of(System.getenv("ROJO_PROJECTS")), ".*\\.project\\.jsonc?")) {
      Path root = requireNonNull(file.getParent());
      String name = file.getFileName().toString();
      List<String> expected = Sourcemaps.ofRojo(root, name);
      if (expected != null && filesUnder(root, ".*\\.rbxmx?").isEmpty()) {
        assertThat(Sourcemaps.ofTroupe(root, name))
            .as("%s", file)
            .containsExactlyElementsOf(expected);
        compared++;
      }
    }
    assertThat(compared).isPositive();
  }

  /** Finding a file reads only the folders on its way, and must agree with reading them all. */
  private static void everyFileIsFoundWhereItIs(Path root) {
    var tree = RojoTree.of(new Workspace(root, Map.of(), false), "default.project.json");
    var waiting = new ArrayDeque<>(List.of(tree.root()));
    while (!waiting.isEmpty()) {
      RojoNode node = waiting.removeFirst();
      waiting.addAll(node.children());
      String file = node.file();
      if (file != null) {
        assertThat(tree.find(file)).as(file).isSameAs(node);
      }
    }
  }

  private static List<Path> filesUnder(Path folder, String pattern) throws IOException {
    try (var files = Files.walk(folder)) {
      return files.filter(file -> file.toString().matches(pattern)).sorted().toList();
    }
  }
}
