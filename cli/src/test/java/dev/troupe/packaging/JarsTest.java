package dev.troupe.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigRenderOptions;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import org.junit.jupiter.api.Test;

class JarsTest {
  private static String meaningOf(String settings) {
    return ConfigFactory.parseString(settings).root().render(ConfigRenderOptions.concise());
  }

  @Test
  void everyLibrarysSettingsMeanTheSameWithoutTheirComments() throws IOException {
    List<URL> files = getClass().getClassLoader().resources("reference.conf").toList();
    assertThat(files).hasSizeGreaterThan(5);
    for (URL file : files) {
      try (var content = file.openStream()) {
        String settings = new String(content.readAllBytes(), UTF_8);
        String bare = Jars.withoutComments(settings);
        assertThat(meaningOf(bare)).as("%s", file).isEqualTo(meaningOf(settings));
        assertThat(bare.lines()).noneMatch(line -> line.strip().startsWith("#"));
      }
    }
  }
}
