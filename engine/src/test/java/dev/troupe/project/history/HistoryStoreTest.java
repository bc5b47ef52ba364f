package dev.troupe.project.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryStoreTest {
  @Property(seed = "8", tries = 200)
  void anyNamesAreReadBack(
      @ForAll @StringLength(max = 8) String spec,
      @ForAll @Size(max = 4) Set<@Size(max = 3) List<@StringLength(max = 8) String>> names)
      throws IOException {
    var history = new History();
    history.setFailed("suite", spec, names);
    history.took("suite", spec, 7);
    History read = History.decode(ByteBuffer.wrap(history.encode()));
    assertThat(read.failed("suite", spec)).isEqualTo(names);
    assertThat(read.micros("suite", spec)).isEqualTo(7);
  }

  @Test
  void aFileThatIsDamagedAnywhereIsNoHistory(@TempDir Path cache) throws IOException {
    var store = new HistoryStore(cache);
    store.update(cache, history -> history.setFailed("suite", "spec", Set.of(List.of("test"))));
    assertThat(store.load(cache).isKnown()).isTrue();
    Path file;
    try (var files = Files.list(cache.resolve("history"))) {
      file = files.findFirst().orElseThrow();
    }
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 0x40;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
        Files.write(file, damaged);
        assertThat(store.load(cache).isKnown()).isFalse();
      }
    }
  }
}
