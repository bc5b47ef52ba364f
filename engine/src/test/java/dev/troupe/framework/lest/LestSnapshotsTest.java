package dev.troupe.framework.lest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.input.ToolError;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LestSnapshotsTest {
  private static final SnapshotFormat FORMAT = LestSnapshots.FORMAT;

  @Property(seed = "7", tries = 500)
  void whatIsWrittenIsReadBackEvenAfterAWindowsCheckout(
      @ForAll("snapshots") Map<String, String> snapshots) {
    String text = FORMAT.render(snapshots);
    assertThat(FORMAT.parse("a.snap", text)).isEqualTo(snapshots);
    assertThat(FORMAT.parse("a.snap", text.replace("\n", "\r\n"))).isEqualTo(snapshots);
  }

  @Provide
  Arbitrary<Map<String, String>> snapshots() {
    Arbitrary<String> text = Arbitraries.strings().withChars("an1 \\\né").ofMaxLength(8);
    return Arbitraries.maps(text, text).ofMaxSize(5);
  }

  @Test
  void keysAreInTheOrderOfTheirUtf8Bytes() {
    assertThat(FORMAT.render(Map.of("😀", "1", "\uFFFD", "2", "t 2", "3", "t 10", "4")))
        .containsSubsequence("t 10", "t 2", "\uFFFD", "😀");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "lest snapshot v2\n",
        "lest snapshot v1\n\nkey\n1\n",
        "lest snapshot v1\n\nkey 3\n1\n",
        "lest snapshot v1\n<<<<<<< HEAD\n"
      })
  void aDamagedFileIsNamed(String text) {
    assertThatThrownBy(() -> FORMAT.parse("a.snap", text))
        .isInstanceOf(ToolError.class)
        .hasMessageStartingWith("a.snap:");
  }

  @Property(seed = "7", tries = 1000)
  void anyTextIsReadOrRefusedWithItsLine(
      @ForAll @StringLength(max = 16) @Chars({'k', ' ', '0', '1', '2', '\n', '\r', '\\', '$'})
          String body) {
    try {
      Map<String, String> read = LestSnapshots.FORMAT.parse("f", "lest snapshot v1\n" + body);
      assertThat(LestSnapshots.FORMAT.parse("f", LestSnapshots.FORMAT.render(read)))
          .containsOnlyKeys(read.keySet());
    } catch (ToolError e) {
      assertThat(e).hasMessageMatching("f:\\d+: .*");
    }
  }
}
