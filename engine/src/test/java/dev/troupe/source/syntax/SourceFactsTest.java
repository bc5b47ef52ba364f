package dev.troupe.source.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.project.files.Source;
import dev.troupe.source.syntax.SourceFacts.Returned;
import dev.troupe.source.syntax.SourceFacts.TestCall;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceFactsTest {
  private static SourceFacts of(String source) {
    return SourceFacts.of(new Source(source.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require('./a')",
        "\uFEFFrequire \"./a\"",
        "#!/usr/bin/env lune\nrequire('./a')",
        "require([[./a]])",
        "require(`./a`)",
        "require('\\46/a')",
        "require --[[ why ]] (\r\n'./a'\r\n)",
        "pcall(require, './a')",
        "local a = (require :: any)('./a' :: any)",
        "x = `{ ({ require('./a') })[1] } require('./b')`"
      })
  void findsARequiredStringHoweverItIsWritten(String source) {
    assertThat(of(source).requiredStrings()).containsExactly("./a");
    assertThat(of(source).requiresDynamically()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require('./' .. name)",
        "require(script.Parent[name])",
        "local load = require",
        "require(`./{name}`)",
        "map(require, './a')",
        "loadstring(text)",
        "_G['require']('./a')",
        "local require = loader(script) require('a')",
        "local function broken("
      })
  void whatItCannotFollowIsDynamic(String source) {
    assertThat(of(source).requiresDynamically()).isTrue();
    assertThat(of(source).instanceUses().dynamic()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '|',
      textBlock =
          """
          require("@lest")                                              ; true
          require("../vendor/Lest.luau")                                ; true
          local P = game.Packages.Lest local Q = P require(Q.core)      ; true
          require(Packages:WaitForChild("lest", 5))                     ; true
          TS.import(script, TS.getModule(script, "@rbxts", "lest").out) ; true
          local l = require("@lest") it("half typed", function(         ; true
          require("./celeste") print("lest") -- require("@lest")        ; false
          local P = game.Lest do local P = game.Other require(P) end    ; false
          """)
  void aRequiredNameIsAWholeSegment(String source, boolean expected) {
    assertThat(of(source).requiresName("lest")).isEqualTo(expected);
  }

  @Test
  void aLocalOrAMemberIsNoGlobal() {
    assertThat(of("local a = b.c d = `{e(a, b)}`").globals()).containsExactly("b", "d", "e");
  }

  @Test
  void commentsMentionNothing() {
    var facts = of("local open = '--[[' a.member(`é{1}`) -- remark");
    assertThat(new String[] {"open", "--[[", "memb", "é"}).allMatch(facts::mentions);
    assertThat(facts.mentions("remark")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          local function f() return {} end           ; NOTHING
          return true                                ; NOTHING
          return (function() return 1 end) :: any    ; FUNCTION
          local function spec() end return spec      ; FUNCTION
          if skip then return end local M = {} return M ; TABLE
          local M = {} M = wrap(M) return M          ; OTHER
          return make()                              ; OTHER
          """)
  void tellsWhatAFileReturns(String source, Returned expected) {
    assertThat(of(source).returned()).isEqualTo(expected);
  }

  @Test
  void findsTestCallsAndWhereTheirCalleesComeFrom() {
    var facts =
        of(
            """
            describe("a", function() end)
            local env = getfenv() local it = env.it it("b", f)
            lest.it("c", f) pattern.test("no")
            local test = Globals.test test.only.each({})("d", f)
            function fit() end fit()
            """);
    assertThat(facts.testCalls())
        .containsExactly(
            new TestCall("describe", 1, true),
            new TestCall("it", 2, true),
            new TestCall("it", 3, false),
            new TestCall("test", 4, false),
            new TestCall("fit", 5, false));
  }

  @Property(seed = "5", tries = 2000)
  void noRequireGoesUnnoticedInAnyFragments(@ForAll("fragments") String source) {
    var uses = of(source).instanceUses();
    int written = source.split("require", -1).length - 1;
    assertThat(uses.dynamic() || uses.required().size() + uses.strings().size() == written)
        .as(source)
        .isTrue();
  }

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.of(
            "require",
            "require(",
            "require(script.a)",
            "require 'b'",
            "script",
            "it",
            "local",
            "=",
            ".",
            ":",
            "(",
            ")",
            "['a']",
            "'b'",
            "local x = script",
            "x",
            "function",
            "return",
            ",")
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join(" ", parts));
  }
}
