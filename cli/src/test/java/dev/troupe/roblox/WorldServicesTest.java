package dev.troupe.roblox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the project in {@code src/test/resources/services}, whose specs describe the back end. */
class WorldServicesTest {
  @Test
  void behaveAsRobloxDocumentsThem(@TempDir Path folder) {
    Path config = Sandbox.REPOSITORY.resolve("cli/src/test/resources/services/troupe.toml");
    assertThat(new Sandbox(folder).json("--config", config.toString()).exits(0).verdicts().values())
        .isNotEmpty()
        .containsOnly("pass");
  }
}
