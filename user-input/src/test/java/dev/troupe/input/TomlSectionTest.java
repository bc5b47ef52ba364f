package dev.troupe.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class TomlSectionTest {
  private enum Colour {
    RED,
    GREEN
  }

  private static TomlSection parse(String text) {
    return TomlSection.parse("a.toml", text);
  }

  @Test
  void aWrongValueNamesItsFileLineAndKey() {
    var paint = parse("[paint]\n\ncoats = 'two'\ncolour = 'gren'\nlitres = -1").section("paint");
    assertThatThrownBy(() -> paint.whole("coats", 0, 9))
        .hasMessage("a.toml:3: paint.coats must be a whole number");
    assertThatThrownBy(() -> paint.choice("colour", Colour.class))
        .hasMessageContainingAll("a.toml:4: paint.colour", "red, green", "did you mean \"green\"?");
    assertThatThrownBy(() -> paint.whole("litres", 0, 9))
        .hasMessageContaining("from 0 to 9, but is -1");
  }

  @Test
  void keysThatNothingAskedForAreReportedWithTheNearestKnownOne() {
    var top = parse("stray = 1\n[paint]\ncuats = 2");
    assertThat(top.section("paint").whole("coats", 0, 9)).isEmpty();
    assertThat(top.unknownKeys())
        .containsExactly(
            "a.toml:1: stray is not a known key",
            "a.toml:3: paint.cuats is not a known key; did you mean \"coats\"?");
  }

  @Test
  void brokenOrAbsurdlyNestedTomlIsAToolError() {
    assertThatThrownBy(() -> parse("a = 1\n[b"))
        .isInstanceOf(ToolError.class)
        .hasMessageStartingWith("a.toml:2: this is not valid TOML");
    assertThatThrownBy(() -> parse("a = " + "[".repeat(100_000))).isInstanceOf(ToolError.class);
  }
}
