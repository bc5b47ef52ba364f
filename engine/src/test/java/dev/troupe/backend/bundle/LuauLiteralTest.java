package dev.troupe.backend.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.luau.Chunk;
import dev.troupe.luau.LuauVm;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import org.junit.jupiter.api.Test;

class LuauLiteralTest {
  @Property(tries = 200, seed = "8")
  void anyTextStaysText(
      @ForAll @CharRange(from = 0, to = 0x2ff) String key,
      @ForAll String value,
      @ForAll double number) {
    String literal = LuauLiteral.of(Map.of(key, List.of(value, number, true)));

    String code =
        "local key, list = next(%s) return tostring(key == %s and list[2] == tonumber('%s') and list[3]) .. key .. list[1]";

    assertThat(literal).doesNotContain("\n");
    assertThat(run(code.formatted(literal, LuauLiteral.of(key), number)))
        .isEqualTo("true" + key + value);
  }

  @Test
  void numbersThatJsonLacksAreStillNumbers() {
    String literal =
        LuauLiteral.of(List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY));

    assertThat(run("local a, b, c = unpack(" + literal + ") return `{a ~= a} {b} {c}`"))
        .isEqualTo("true inf -inf");
  }

  private static String run(String code) {
    return String.valueOf(
        new LuauVm(16 << 20, true).run(Chunk.compile(code.getBytes(UTF_8), false), _ -> List.of()));
  }
}
