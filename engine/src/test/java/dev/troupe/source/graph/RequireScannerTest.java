package dev.troupe.source.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.project.files.Source;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequireScannerTest {
  private static RequireScanner.Requires scan(String source) {
    return RequireScanner.scan(new Source(source.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require('./a')",
        "require \"./a\"",
        "require([[./a]])",
        "require(`./a`)",
        "require --[[ why ]] (\n'./a'\n)",
        "pcall(require, './a')",
        "x = `{ ({ require('./a') })[1] } require('./b')`"
      })
  void findsALiteralHoweverItIsWritten(String source) {
    assertThat(scan(source)).isEqualTo(new RequireScanner.Requires(List.of("./a"), false));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require('./' .. name)",
        "require(script.Parent.A)",
        "local load = require",
        "require(`./{name}`)",
        "require('\\46/a')",
        "map(require, './a')",
        "loadstring(text)",
        "_G['require']('./a')"
      })
  void whatItCannotFollowIsDynamic(String source) {
    assertThat(scan(source).dynamic()).isTrue();
  }

  @Property(seed = "4", tries = 1000)
  void noiseNeverHidesOrInventsARequire(
      @ForAll("noise") String before, @ForAll("noise") String after) {
    assertThat(scan(before + " require('./real') " + after))
        .isEqualTo(new RequireScanner.Requires(List.of("./real"), false));
  }

  @Property(seed = "5", tries = 2000)
  void anyFragmentIsScannedToItsEnd(@ForAll("fragments") String source) {
    assertThat(scan(source).literals()).allMatch(source::contains);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "-- require('./x')\n",
            "--[==[ ]] require(x) ]==]",
            "'require(\\'x\\')'",
            "\"--\"",
            "[[require()]]",
            "`{1}require{ {} }`",
            "required",
            "t[u[1]]",
            "{",
            "{}",
            "a - -b",
            "é")
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join(" ", parts));
  }

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.of(
            "require", "(", ")", "'", "\"", "`", "{", "}", "[[", "]]", "[=", "--", "\\", "\n", "a")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }
}
