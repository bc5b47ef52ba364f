package dev.troupe.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFileTest {
  @TempDir Path folder;

  @Test
  void aByteOrderMarkIsDropped() throws IOException {
    assertThat(TextFile.read(Files.writeString(folder.resolve("a"), "\uFEFFé"))).isEqualTo("é");
  }

  @Test
  void anotherEncodingIsRefusedByName() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("wide.toml"), "a = 1", java.nio.charset.StandardCharsets.UTF_16);
    assertThatThrownBy(() -> TextFile.read(file))
        .hasMessageContainingAll("wide.toml", "save it as UTF-8");
  }

  @Test
  void replacingKeepsALinkAndTheModeAndLeavesNoDraft() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "old");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwx------"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);
    TextFile.replace(link, "new");
    assertThat(link).isSymbolicLink();
    assertThat(real).hasContent("new").isExecutable();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("real", "link");
  }
}
