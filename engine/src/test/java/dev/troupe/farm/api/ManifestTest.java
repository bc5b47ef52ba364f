package dev.troupe.farm.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.cluster.Sha256;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
  private static final Manifest.Content EMPTY = new Manifest.Content(0, List.of(), false);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ".",
        "..",
        "../x",
        "a/../../x",
        "/x",
        "a//b",
        "a/",
        "a\\..\\x",
        "C:x",
        "C:/x",
        "a\0b"
      })
  void aPathThatIsNotPlainIsRefusedWhereverItStands(String path) {
    assertThatThrownBy(() -> new Manifest("p", Map.of(path, EMPTY), Set.of(), Map.of()))
        .isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> new Manifest("p", Map.of(), Set.of(path), Map.of()))
        .isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> new Manifest(path, Map.of(), Set.of(), Map.of()))
        .isInstanceOf(Refusal.class);
  }

  @Property(tries = 2000, seed = "1")
  void aPathThatIsAcceptedStaysInsideTheSandbox(@ForAll("paths") String path) {
    Manifest manifest;
    try {
      manifest = new Manifest(path, Map.of(), Set.of(), Map.of());
    } catch (Refusal _) {
      return;
    }
    Path resolved = Path.of("sandbox").resolve(manifest.root());
    assertThat(resolved.normalize()).isEqualTo(resolved).startsWithRaw(Path.of("sandbox"));
  }

  @Provide
  Arbitrary<String> paths() {
    return Arbitraries.strings().withChars("a./\\ é").ofMaxLength(8);
  }

  @Test
  void sizesMustAgreeWithBlobsAndStayWithinTheLimit() {
    String hash = Sha256.hex(new byte[1]);
    assertThatThrownBy(() -> new Manifest.Content(Api.BLOB_BYTES + 1, List.of(hash), false))
        .isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> new Manifest.Content(1, List.of("../" + hash), false))
        .isInstanceOf(Refusal.class);
    var huge = new Manifest.Content(513L << 20, Collections.nCopies(513, hash), false);
    assertThatThrownBy(() -> new Manifest("p", Map.of("p/a", huge), Set.of(), Map.of()))
        .hasMessageContaining("512 MiB");
  }
}
