package dev.troupe.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PluginFileTest {
  @ParameterizedTest
  @CsvSource({
    "Windows 11,/data/Roblox/Plugins/Troupe.rbxmx",
    "Mac OS X,/home/Documents/Roblox/Plugins/Troupe.rbxmx",
    "Linux,"
  })
  void goesWhereStudioLooks(String system, @Nullable Path expected) {
    assertThat(
            PluginFile.locate(Map.of("HOME", "/home", "LOCALAPPDATA", "/data"), system)
                .map(PluginFile::path))
        .isEqualTo(Optional.ofNullable(expected));
  }

  @Test
  void aFileThatIsNotThePluginCountsAsNoneAndIsReplaced(@TempDir Path folder) throws IOException {
    var file = new PluginFile(Files.writeString(folder.resolve("Troupe.rbxmx"), "<roblox/>"));
    assertThat(file.installed()).isEmpty();

    PluginSettings settings = file.install(null, true);

    assertThat(file.installed()).contains(settings);
    assertThat(settings.isCurrent()).isTrue();
  }
}
