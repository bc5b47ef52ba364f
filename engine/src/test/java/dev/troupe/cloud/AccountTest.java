package dev.troupe.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.input.TextFile;
import dev.troupe.project.Project;
import dev.troupe.project.ProjectReader;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here makes a request. */
class AccountTest {
  @Test
  void aKeyIsRemovedHoweverJsonEscapesIt() {
    var account = new Account(URI.create("http://127.0.0.1:1"), "a+b/c.");

    assertThat(account.redact("a+b/c. a\\u002Bb\\/c. a+b/cd")).isEqualTo("[key] [key] a+b/cd");
  }

  @Test
  void aProjectCannotChooseTheAddress(@TempDir Path root) {
    TextFile.replace(
        root.resolve(".env"), "ROBLOX_API_KEY=secret\nTROUPE_CLOUD_URL=http://127.0.0.1:8080");

    Account account = Account.of(ProjectReader.read(root, null, Map.of()));

    assertThat(account.key()).isEqualTo("secret");
    assertThat(account).hasToString("https://apis.roblox.com");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"none", "", "https://example.invalid", "http://127.0.0.1:80@example.invalid"})
  void aStandInMustBeOnLoopback(String address, @TempDir Path root) {
    Project project =
        ProjectReader.read(
            root, null, Map.of("ROBLOX_API_KEY", "secret", "TROUPE_CLOUD_URL", address));

    assertThatThrownBy(() -> Account.of(project)).hasMessageContaining("is for a local stand-in");
  }
}
