package dev.troupe.farm.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.pipeline.supervisor.Tickets;
import dev.troupe.project.config.ProjectReader;
import dev.troupe.project.files.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFilesTest {
  @Test
  void codeGoesAsTheRunSawIt(@TempDir Path root) throws IOException {
    Path spec = Files.writeString(root.resolve("1.spec.luau"), "-- planned");
    var workspace = new Workspace(root, Map.of(), false);
    var _ = workspace.read("1.spec.luau");
    Files.writeString(spec, "-- saved since");

    var runFiles =
        RunFiles.of(
            ProjectReader.bare(root, Map.of()),
            workspace,
            List.of(Tickets.of(1, 0).block()),
            List.of());
    assertThat(runFiles.manifest().blobSizes().keySet())
        .map(hash -> new String(runFiles.blob(hash), UTF_8))
        .containsExactly("-- planned");
  }
}
