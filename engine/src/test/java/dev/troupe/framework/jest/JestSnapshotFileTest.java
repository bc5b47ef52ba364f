package dev.troupe.framework.jest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.framework.SnapshotFormat;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class JestSnapshotFileTest {
  private static final SnapshotFormat FORMAT = JestSnapshots.FORMAT;

  @Property(seed = "11", tries = 1000)
  void anyTextStaysText(@ForAll("texts") String key, @ForAll("texts") String value) {
    Map<String, String> snapshots = Map.of(key, value);
    assertThat(FORMAT.parse("a.snap.lua", FORMAT.render(snapshots))).isEqualTo(snapshots);
  }

  @Property(seed = "11", tries = 300)
  void aFileCutShortIsRefused(@ForAll("texts") String value, @ForAll int cut) {
    String text = FORMAT.render(Map.of("t 1", value)).strip();
    assertThatThrownBy(
            () -> FORMAT.parse("a.snap.lua", text.substring(0, Math.floorMod(cut, text.length()))))
        .hasMessageMatching("a\\.snap\\.lua:\\d+: this snapshot file is damaged.*");
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("\0]=[\n-\"\\é").ofMaxLength(7);
  }

  @Test
  void codeIsRefusedWithItsLine() {
    assertThatThrownBy(
            () ->
                FORMAT.parse(
                    "a.snap.lua", "local exports = {}\nexports['a'] = f()\nreturn exports"))
        .hasMessageStartingWith("a.snap.lua:2: this snapshot file is damaged");
  }

  @Test
  void olderSpellingsAreRead() {
    assertThat(
            FORMAT.parse(
                "a.snap.lua",
                "--[[ a\nb ]] local exports = {}; exports[\"a\\\"\\n 1\"] = [[\n\n1\n2\n]] exports['b 1'] = '\\65' return exports"))
        .isEqualTo(Map.of("a\"\n 1", "1\n2", "b 1", "A"));
  }

  @Test
  void keysAreInNaturalOrder() {
    assertThat(FORMAT.render(Map.of("t 10", "", "t 2", "", "s 1", "")))
        .containsSubsequence("s 1", "t 2", "t 10");
  }
}
