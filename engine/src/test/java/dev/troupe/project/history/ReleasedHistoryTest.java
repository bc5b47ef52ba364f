package dev.troupe.project.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.project.files.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedHistoryTest {
  /** What 0.2.0 stored after a run of a spec that passes and one that fails. */
  private static final String STORED =
      "00000000b91d7245545248310000000200000011737065637300612e737065632e6c756175000000000000319600000011737065637300622e737065632e6c75617500000000000036910000000100000011737065637300622e737065632e6c756175000000010000000200000002c3a90000000174";

  @Test
  void whatVersion020StoredOpensWhole(@TempDir Path cache) throws IOException {
    Path root = cache.resolve("project");
    Path folder = Files.createDirectory(cache.resolve("history"));
    Files.write(folder.resolve(Digest.of(root.toString()).hex()), HexFormat.of().parseHex(STORED));

    History history = new HistoryStore(cache).load(root);

    assertThat(history.failed("specs", "b.spec.luau")).containsExactly(List.of("é", "t"));
    assertThat(history.failed("specs", "a.spec.luau")).isEmpty();
    assertThat(history.micros("specs", "a.spec.luau")).isPositive();
    assertThat(history.micros("specs", "b.spec.luau")).isPositive();
  }
}
