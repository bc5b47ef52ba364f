package dev.troupe.rojo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.Model;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The readers are native code in our own process, so no file may crash them. */
class DamagedModelsTest {
  private static final int INSTANCE_COUNT_OFFSET = 20;

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"rbxm", "rbxmx"})
  void aDamagedFileIsReadOrRefusedByName(String format) throws Exception {
    byte[] whole = built(format);
    var random = new Random(11);
    int refused = 0;
    for (int trial = 0; trial < 300; trial++) {
      byte[] file =
          Arrays.copyOf(whole, trial % 5 == 0 ? random.nextInt(whole.length) + 1 : whole.length);
      file[random.nextInt(file.length)] ^= (byte) (1 << random.nextInt(6));
      try {
        Model model = read(file);
        for (int number = 1; number <= model.items().size(); number++) {
          model.details(number);
        }
      } catch (ToolError e) {
        assertThat(e.getMessage()).containsAnyOf("M is not a valid model", "saved attributes");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(50);
  }

  @Test
  void aCountThatNoMemoryCouldHoldIsRefused() throws Exception {
    byte[] file = built("rbxm");
    ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(INSTANCE_COUNT_OFFSET, -1);
    assertThatThrownBy(() -> read(file)).hasMessageContaining("impossible size");
  }

  @Test
  void endlessNestingIsRefused() {
    String xml =
        "<roblox version='4'>"
            + "<Item class='Folder'>".repeat(5000)
            + "</Item>".repeat(5000)
            + "</roblox>";
    assertThatThrownBy(() -> read(xml.getBytes(UTF_8)))
        .hasMessageContaining("more than 1000 levels deep");
  }

  private byte[] built(String format) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("default.project.json"), ModelsTest.KIT);
    var rojo = new ProcessBuilder("rojo", "build", "-o", "Kit." + format);
    assertThat(rojo.directory(folder.toFile()).start().waitFor()).isZero();
    return Files.readAllBytes(folder.resolve("Kit." + format));
  }

  private Model read(byte[] file) throws IOException {
    Files.write(folder.resolve("M"), file);
    return Model.read(new Workspace(folder, Map.of(), false), "M");
  }
}
