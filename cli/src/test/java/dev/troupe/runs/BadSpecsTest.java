package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a spec does, it fails alone, with its cause, and the rest of the run finishes. */
class BadSpecsTest {
  @TempDir Path folder;

  private Outcome run(String settings, String body) {
    return new Sandbox(folder)
        .write("troupe.toml", "[settings]\n" + settings)
        .write(
            "a.spec.luau",
            LEST + "it('bad', function() " + body + " end) it('next', function() end)")
        .write("hen.luau", "return require('./egg')")
        .write("egg.luau", "return require('./hen')")
        .write("broken.luau", "local = 1")
        .json()
        .exits(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(error, function() while true do end end) end",
        "coroutine.resume(coroutine.create(function() while true do end end))",
        "string.find(string.rep('a', 9000), string.rep('a-', 12) .. 'b')",
        "error(setmetatable({}, { __tostring = function() while true do end end }))"
      })
  void anEndlessTestTimesOut(String body) {
    Outcome outcome = run("timeout_ms = 500", body);
    assertThat(outcome.verdicts()).isEqualTo(Map.of("bad", "fail", "next", "pass"));
    assertThat(outcome.message("bad")).isEqualTo("test timed out after 500ms");
  }

  @Test
  void aNulByteDoesNotHideTheTestsAfterIt() {
    Outcome outcome = run("", "end) \0 it('fails', function() error()");
    assertThat(outcome.message("(load)")).contains("a.spec.luau holds a NUL byte");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          local function f() return 1 + f() end f()                                  | stack overflow
          local t = setmetatable({}, {}) getmetatable(t).__index = function(s, k) return s[k] end return t.x | stack overflow
          local all = {} while true do table.insert(all, buffer.create(1e5)) end     | memory_mb
          local s = 'x' while true do s ..= s end                                    | memory_mb
          while true do print(string.rep('x', 1000)) end                             | printed more than 32 MiB
          for _ = 1, 40 do pcall(print, string.rep('x', 1e6)) end                    | printed more than 32 MiB
          require('./hen')                                                           | cyclic require detected at hen.luau
          require('./broken')                                                        | broken.luau:1: Expected identifier
          require(42)                                                                | was given a number
          coroutine.yield()                                                          | nothing can resume it
          error('\\255\\0')                                                          | \uFFFD
          expect('\\255').toBe('\\254')                                              | "\\255" to be "\\254"
          error({ message = 'as a table' })                                          | as a table
          error({ code = 'funds', short = 3 })                                       | { code = "funds", short = 3 }
          """)
  void otherFaultsNameTheirCause(String body, String cause) {
    Outcome outcome = run("timeout_ms = 60000\nmemory_mb = 64", body);
    assertThat(outcome.verdicts()).isEqualTo(Map.of("bad", "fail", "next", "pass"));
    assertThat(outcome.message("bad")).contains(cause);
    assertThat(outcome.out().length()).isLessThan(1 << 20);
  }

  @Test
  void aSpecThatKeepsItsMemoryFullStillCannotHarmAnother() {
    var sandbox =
        new Sandbox(folder)
            .write("troupe.toml", "settings.memory_mb = 16")
            .write(
                "a.spec.luau",
                LEST
                    + "local chain it('hoards', function() while true do chain = { chain } end end)")
            .write("b.spec.luau", LEST + "it('other', function() end)");
    Outcome outcome = sandbox.json().exits(1);
    assertThat(outcome.verdicts()).containsEntry("hoards", "fail").containsEntry("other", "pass");
    assertThat(outcome.message("hoards")).contains("memory_mb");
  }

  @Test
  void wreckingTheLibrariesDoesNotWreckTheReport() {
    Outcome outcome =
        run(
            "",
            "for _, library in { string, table, os, debug, coroutine, math } do for name in pairs(library) do library[name] = name == 'format' and library[name] or nil end end pcall, tostring, type = nil expect({ 1 }).toEqual({ 2 })");
    assertThat(outcome.message("bad")).isEqualTo("expected { 1 } to equal { 2 }");
    assertThat(outcome.verdicts()).containsEntry("next", "pass");
  }

  @Test
  void aModuleThatFailedToLoadIsTriedAgainAndIsNoCycle() {
    var sandbox =
        new Sandbox(folder)
            .write(
                "once.luau", "_G.tries = (_G.tries or 0) + 1 assert(_G.tries > 1) return _G.tries")
            .write(
                "a.spec.luau",
                LEST
                    + "it('t', function() expect(pcall(require, './once')).toBe(false) expect(require('./once')).toBe(2) end)");
    sandbox.json().exits(0);
  }
}
