package dev.troupe.backend.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.input.TextFile;
import dev.troupe.project.config.Project;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here makes a request. */
class CloudAccountTest {
  @Test
  void aKeyIsRemovedHoweverJsonEscapesIt() {
    var account = new CloudAccount(URI.create("http://127.0.0.1:1"), "a+b/c.");

    assertThat(account.redact("a+b/c. a\\u002Bb\\/c. a+b/cd")).isEqualTo("[key] [key] a+b/cd");
  }

  @Test
  void aProjectCannotChooseTheAddress(@TempDir Path root) {
    TextFile.replace(
        root.resolve(".env"), "ROBLOX_API_KEY=secret\nTROUPE_CLOUD_URL=http://127.0.0.1:8080");

    CloudAccount account = CloudAccount.of(AllFrameworks.PROJECTS.read(root, null, Map.of()));

    assertThat(account.key()).isEqualTo("secret");
    assertThat(account).hasToString("https://apis.roblox.com");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"none", "", "https://example.invalid", "http://127.0.0.1:80@example.invalid"})
  void aStandInMustBeOnLoopback(String address, @TempDir Path root) {
    Project project =
        AllFrameworks.PROJECTS.read(
            root, null, Map.of("ROBLOX_API_KEY", "secret", "TROUPE_CLOUD_URL", address));

    assertThatThrownBy(() -> CloudAccount.of(project))
        .hasMessageContaining("is for a local stand-in");
  }
}
