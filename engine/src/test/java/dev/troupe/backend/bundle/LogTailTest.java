package dev.troupe.backend.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTailTest {
  @Test
  void aLineIsGivenOnlyWhenWholeWhereverTheWriterPauses(@TempDir Path folder) throws IOException {
    byte[] text = "één\r\n\ntwo ✓\nunfinished".getBytes(UTF_8);
    for (int pause = 0; pause <= text.length; pause++) {
      Path file = folder.resolve(pause + ".log");
      var tail = new LogTail(file);
      var lines = new ArrayList<String>();
      assertThat(tail.read(lines::add)).isFalse();

      Files.write(file, Arrays.copyOf(text, pause));
      tail.read(lines::add);
      Files.write(file, text);
      tail.read(lines::add);

      assertThat(lines).containsExactly("één", "", "two ✓");
    }
  }
}
