package dev.troupe.farm.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.cluster.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlobStoreTest {
  private static final int SIZE = 8192;

  @TempDir Path folder;

  @Test
  void theLeastRecentlyUsedBlobGivesWay() {
    var store = new BlobStore(folder, 2 * SIZE);
    String first = keep(store, 1);
    String second = keep(store, 2);
    store.release(Set.of(first, second));
    assertThat(store.get(first)).isEqualTo(blob(1));

    String third = keep(store, 3);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(first, third);
    assertThat(store.used()).isEqualTo(2 * SIZE);
  }

  @Test
  void aReservedBlobNeverGivesWay() {
    var store = new BlobStore(folder, SIZE);
    String held = keep(store, 1);
    assertThatThrownBy(() -> keep(store, 2)).hasMessageContaining("other runs fill the store");
    assertThatThrownBy(() -> store.reserve(Map.of("big", 2 * SIZE)))
        .hasMessageContaining("do not fit");
    assertThat(store.has(held)).isTrue();
  }

  @Test
  void contentThatIsNotWhatItClaimsIsRefused() {
    var store = new BlobStore(folder, SIZE);
    String hash = Sha256.hex(blob(1));
    store.reserve(Map.of(hash, 1));
    assertThatThrownBy(() -> store.put(hash, blob(2))).hasMessageContaining("does not match");
    assertThatThrownBy(() -> store.put(hash, blob(1))).hasMessageContaining("hash and size");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void blobsOutliveTheProcessUnlessTheyAreDamaged() throws IOException {
    var earlier = new BlobStore(folder, 2 * SIZE);
    String sound = keep(earlier, 1);
    String damaged = keep(earlier, 2);
    Files.write(folder.resolve(damaged), blob(3));

    var store = new BlobStore(folder, 2 * SIZE);
    assertThat(store.get(sound)).isEqualTo(blob(1));
    assertThat(store.get(damaged)).isNull();
    assertThat(store.has(damaged)).isFalse();
  }

  private static String keep(BlobStore store, int filler) {
    String hash = Sha256.hex(blob(filler));
    store.reserve(Map.of(hash, SIZE));
    store.put(hash, blob(filler));
    return hash;
  }

  private static byte[] blob(int filler) {
    var content = new byte[SIZE];
    Arrays.fill(content, (byte) filler);
    return content;
  }
}
