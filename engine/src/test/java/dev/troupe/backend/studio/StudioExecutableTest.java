package dev.troupe.backend.studio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.input.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudioExecutableTest {
  @Test
  void theNewestVersionThatHoldsStudioWins(@TempDir Path data) throws IOException {
    Path versions = data.resolve("Roblox/Versions");
    Path newest = versions.resolve("version-a/RobloxStudioBeta.exe");
    Path older = versions.resolve("version-b/RobloxStudioBeta.exe");
    Stream.of(newest, older, versions.resolve("version-c/RobloxPlayerBeta.exe"))
        .forEach(file -> TextFile.replace(file, ""));
    Files.setLastModifiedTime(older, FileTime.fromMillis(0));

    assertThat(StudioExecutable.installed(Map.of("LOCALAPPDATA", data.toString())))
        .contains(newest);
  }
}
