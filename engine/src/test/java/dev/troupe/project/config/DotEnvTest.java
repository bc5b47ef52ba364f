package dev.troupe.project.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.input.ToolError;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DotEnvTest {
  private static Map<String, String> parse(String text) {
    return DotEnv.merge(".env", text, Map.of("GIVEN", "shell"));
  }

  @Test
  void readsTheFormsThatPeopleWrite() {
    String text =
        """
        # a comment
        export A = one two  # another
        B='$A # \\n'
        C="x\\n${A} \\" $GIVEN"
        D=
        E=a#b
        F="two
        lines"
        GIVEN=file
        G= # nothing
        """;
    var expected =
        Map.of(
            "A",
            "one two",
            "B",
            "$A # \\n",
            "C",
            "x\none two \" shell",
            "D",
            "",
            "E",
            "a#b",
            "F",
            "two\nlines",
            "GIVEN",
            "shell",
            "G",
            "");
    assertThat(parse(text)).isEqualTo(expected);
    assertThat(parse(text.replace("\n", "\r\n"))).isEqualTo(expected);
  }

  @Test
  void anErrorNamesTheLineAndNeverTheSecret() {
    assertThatThrownBy(() -> parse("A=1\nKEY hunter2"))
        .hasMessageStartingWith(".env:2:")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> parse("KEY=\"hunter2"))
        .hasMessageContaining("never closed")
        .hasMessageNotContaining("hunter2");
  }

  @Property(seed = "3", tries = 2000)
  void anyTextParsesOrIsRefusedAndNeverOverridesTheCaller(@ForAll("texts") String text) {
    try {
      assertThat(parse(text)).containsEntry("GIVEN", "shell");
    } catch (ToolError e) {
      assertThat(e).hasMessageStartingWith(".env:");
    }
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "GIVEN=", "A=", "x", " ", "\n", "\r", "'", "\"", "\\", "$", "${", "}", "#", "export ")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }
}
