package dev.troupe.source.mutation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.luau.SyntaxTree;
import dev.troupe.model.result.Mutant;
import dev.troupe.project.files.Source;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MutantFinderTest {
  private static List<String> mutated(String code) {
    var source = new Source(code.getBytes(UTF_8));
    return MutantFinder.in("a.luau", source).stream()
        .map(mutant -> new String(mutant.toMutation(0).applyTo(source.bytes()), UTF_8))
        .toList();
  }

  @Test
  void eachKindOfCodeHasItsMutants() {
    assertThat(mutated("return a < b")).containsExactly("return a <= b", "return a >= b");
    assertThat(mutated("return a+-b")).containsExactly("return a- -b", "return a+b");
    assertThat(mutated("return a --[[ and ]] and b")).containsExactly("return a --[[ and ]] or b");
    assertThat(mutated("if(a)then end")).containsExactly("if true then end", "if false then end");
    assertThat(mutated("return { key = 0x10, true, 'é' }"))
        .containsExactly(
            "return { key = (0x10 + 1), true, 'é' }",
            "return { key = 0x10, false, 'é' }",
            "return { key = 0x10, true, \"\" }");
    assertThat(mutated("a -= b")).containsExactly("", "a += b");
    assertThat(mutated("f(\na)\nreturn function() return a end"))
        .containsExactly(
            "\n\nreturn function() return a end", "f(\na)\nreturn function() return nil end");
  }

  @Test
  void typesAndRequiresAreLeftAlone() {
    assertThat(mutated("type T = 'a' | true\nlocal m: typeof(1 + 2) = require('./m')\nreturn m"))
        .isEmpty();
  }

  @Test
  void aFileThatDoesNotParseIsNamed() {
    assertThatThrownBy(() -> mutated("\nlocal = 1")).hasMessageContaining("a.luau:2");
  }

  @Property(seed = "18", tries = 300)
  void everyMutantParsesAndKeepsItsLines(@ForAll long seed) {
    var random = new Random(seed);
    var code = new StringBuilder();
    for (int i = 0; i < 4; i++) {
      code.append(
          pick(
              random,
              "f(#);",
              "a=#;",
              "a*=#\n",
              "f(#);(f)()\n",
              "if(#)then f()elseif(#)then end ",
              "while(#)do f() end ",
              "repeat until(#);",
              "local function g()return(#)end "));
    }
    for (int at = code.indexOf("#"), budget = 8; at >= 0; at = code.indexOf("#"), budget--) {
      code.replace(
          at,
          at + 1,
          budget > 0
              ? pick(
                  random,
                  "#+#",
                  "#- -(#)",
                  "(#)and(#)",
                  "not(#)",
                  "#<\n#",
                  "#--c\n==#",
                  "(if(#)then(#)else(#))",
                  "f'x'",
                  "`{(#)}`")
              : pick(random, "1", "a", "1e3", "true", "[[\n]]", "''"));
    }
    assertThat(mutated(code.toString()))
        .isNotEmpty()
        .allSatisfy(
            mutant -> {
              assertThat(SyntaxTree.parse(mutant.getBytes(UTF_8)).error()).as(mutant).isNull();
              assertThat(mutant.split("\n", -1)).hasSameSizeAs(code.toString().split("\n", -1));
            });
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void noComparisonIsTurnedIntoATypesParameters() {
    byte[] code = "local _ = a + b :: number >= c, (b :: number) <= c".getBytes(UTF_8);
    assertThat(MutantFinder.in("a.luau", new Source(code)))
        .extracting(Mutant::replacement)
        .containsExactly("-", ">", "<", ">");
  }
}
