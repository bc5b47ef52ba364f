package dev.troupe.pipeline.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class LineDiffTest {
  @Property(seed = "6", tries = 500)
  void bothTextsCanBeReadBackFromTheDiff(
      @ForAll("texts") String before, @ForAll("texts") String after) {
    List<String> lines = LineDiff.lines(before, after);
    assertThat(side(lines, "+")).isEqualTo(before);
    assertThat(side(lines, "-")).isEqualTo(after);
  }

  @Test
  void removalsComeFirstAndFarLinesAreLeftOut() {
    assertThat(LineDiff.brief("a\nb\nc\nd\ne", "a\nb\nc\nD\ne", 1))
        .containsExactly("  …", "  c", "- d", "+ D", "  e");
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("ab\n").ofMaxLength(30);
  }

  private static String side(List<String> lines, String without) {
    return lines.stream()
        .filter(line -> !line.startsWith(without))
        .map(line -> line.substring(2))
        .collect(Collectors.joining("\n"));
  }

  @Test
  void aBriefDiffShowsWhatWouldBeInvisibleOrCutOff() {
    assertThat(LineDiff.brief("a \nsame\nb", "a\nsame\n\u001B[1mb", 0))
        .containsExactly("- a·", "+ a", "  …", "- b", "+ ␛[1mb");
    String start = "x".repeat(1000);
    assertThat(LineDiff.brief(start + "1", start + "2", 0))
        .containsExactly("- …" + "x".repeat(40) + "1", "+ …" + "x".repeat(40) + "2");
  }
}
