package dev.troupe.framework.jest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.regex.PatternSyntaxException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JestGlobTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          **/*.spec               ; Root/a/b.spec      ; true
          **/*.spec               ; /b.spec.luau       ; true
          **/*.spec               ; Root/b.spec/helper ; false
          **/?(*.)+(spec|test)    ; Root/test          ; true
          **/?(*.)+(spec|test)    ; Root/latest        ; false
          **/*.{spec,test}        ; Root/a.test        ; true
          Root/*                  ; Root/a/b           ; false
          Root/**                 ; Root/a/b           ; true
          **/__tests__/!(helper)  ; R/__tests__/helper ; false
          **/__tests__/!(helper)  ; R/__tests__/helpers; true
          **/[!a]?.spec           ; R/bc.spec          ; true
          **/a+b $é.spec          ; R/a+b $é.spec      ; true
          """)
  void globsAreReadAsJestReadsThem(String glob, String path, boolean matches) {
    assertThat(JestGlob.compile(glob).matcher(path).matches()).isEqualTo(matches);
  }

  @Property(seed = "10", tries = 2000)
  void anyGlobCompilesOrIsRefusedAndAnEscapedOneMatchesItself(
      @ForAll
          @StringLength(min = 1, max = 10)
          @Chars({
            'a', '/', '.', '*', '?', '+', '@', '!', '(', ')', '{', '}', '[', ']', '|', ',', '\\',
            '^', '$'
          })
          String text) {
    assertThat(catchThrowable(() -> JestGlob.compile(text)))
        .satisfiesAnyOf(
            thrown -> assertThat(thrown).isNull(),
            thrown -> assertThat(thrown).isInstanceOf(PatternSyntaxException.class));
    assertThat(text).matches(JestGlob.compile(text.replaceAll("\\W", "\\\\$0")));
  }
}
