package dev.troupe.source.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.backend.harness.Values;
import dev.troupe.luau.Chunk;
import dev.troupe.luau.LuauVm;
import dev.troupe.model.block.Event;
import dev.troupe.project.files.Resources;
import dev.troupe.project.files.Source;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProbedSourceTest {
  private static final Chunk PROBES =
      Chunk.compile(Resources.bytes("troupe/harness/probes.luau"), false);
  private static final Chunk DRIVER =
      Chunk.compile(
          """
          local vm = ...
          local Probes = vm.load(nil, "probes")()
          _G[Probes.GLOBAL] = Probes.ofCaller
          local chunk = vm.load(nil, "file")
          local _, outcome = pcall(chunk)
          return { tostring(outcome), vm.coverage(chunk), Probes.take("file") }
          """
              .getBytes(UTF_8),
          false);

  private record Ran(String outcome, Map<Integer, Integer> lines, Map<Integer, Integer> probes) {}

  private static Ran run(Chunk chunk) {
    Object reply =
        new LuauVm(64 << 20, false)
            .run(
                DRIVER,
                asked ->
                    LuauVm.loadable(
                        "probes".equals(asked.getFirst()) ? PROBES : chunk, "=file", false, true));
    var values = new Values((List<?>) requireNonNull(reply));
    return new Ran(
        values.text(0),
        asMap(Event.Covered.numbersIn((byte[]) requireNonNull(values.at(1)))),
        asMap(values.wholes(2)));
  }

  private static Map<Integer, Integer> asMap(int[] pairs) {
    var map = new TreeMap<Integer, Integer>();
    for (int i = 0; i < pairs.length; i += 2) {
      map.put(pairs[i], pairs[i + 1]);
    }
    return map;
  }

  private static void assertUnchanged(String text) {
    var source = new Source(text.getBytes(UTF_8));
    Chunk plain = Chunk.compile(source.bytes(), true);
    assertThat(plain.syntaxError()).as(text).isNull();
    Ran expected = run(plain);
    for (boolean forVm : List.of(true, false)) {
      var probed = forVm ? ProbedSource.forVm(source) : ProbedSource.forRuntime(source);
      Ran ran = run(probed.chunk());
      int[] pairs =
          ran.probes.entrySet().stream()
              .flatMapToInt(hit -> IntStream.of(hit.getKey(), hit.getValue()))
              .toArray();
      Map<Integer, Integer> lines = forVm ? ran.lines : asMap(probed.lineHits(pairs));
      for (Probes.Statement filler : probed.fillers()) {
        lines.merge(filler.line(), -ran.probes.getOrDefault(filler.probe(), 0), Integer::sum);
      }
      assertThat(ran.probes).as(text).isNotEmpty();
      assertThat(ran.outcome).as(text).isEqualTo(expected.outcome);
      expected.lines.forEach(
          (line, hits) ->
              assertThat(lines.getOrDefault(line, 0))
                  .as("line %d of%n%s", line, new String(probed.bytes(), UTF_8))
                  .isEqualTo(hits));
    }
  }

  @Test
  void probesChangeNoResultNoErrorLineAndNoCountOfLines() {
    for (int seed = 0; seed < 100; seed++) {
      var random = new Random(seed);
      assertUnchanged(
          ("--!strict\nlocal n = 0 local function f(...) n += 1 return n % 3 == 0 and n, ... end~"
                  + "f()~"
                  + statements(random, 3)
                  + "return n")
              .chars()
              .mapToObj(unit -> unit != '~' ? "" + (char) unit : random.nextBoolean() ? "\n" : " ")
              .collect(Collectors.joining()));
    }
  }

  /** A tilde stands for a space or a new line. */
  private static String statements(Random random, int depth) {
    var text = new StringBuilder();
    for (int count = random.nextInt(4); count > 0; count--) {
      String value = expression(random, depth);
      String body = depth == 0 ? "" : statements(random, depth - 1);
      text.append(
              switch (random.nextInt(10)) {
                case 0 -> "if " + value + " then~" + body + "end";
                case 1 -> "if(f())then~f()~elseif~" + value + "~then~" + body + "else~f()~end";
                case 2 -> "for _ = 1, 3 do~if f() then~continue~end\n" + body + "end";
                case 3 -> "do~" + body + "end";
                case 4 -> "@checked~local function g(): ()~" + body + "end~g() g()";
                case 5 -> "f();(function()~" + body + "end)()";
                case 6 -> "repeat~" + body + "until~f() or f() or f()";
                case 7 -> "if n == 11 then~error('stop')~end";
                default -> "n += select('#', " + value + ") + #`{" + value.replace('~', ' ') + "}`";
              })
          .append('~');
    }
    return text.toString();
  }

  private static String expression(Random random, int depth) {
    String inner = depth == 0 ? "f(n)" : expression(random, depth - 1);
    return switch (random.nextInt(7)) {
      case 0 -> "f()~and~" + inner;
      case 1 -> "(" + inner + ")or~n";
      case 2 -> "if f() then~1~elseif f() then 2 else~" + inner;
      case 3 -> "not(f() or " + inner + ")";
      case 4 -> "((f() and nil) :: any) or " + inner;
      default -> inner;
    };
  }

  @Test
  void aFileWithNoRoomForAnotherLocalIsStillCounted() {
    assertUnchanged("local a = math.random(1)\n".repeat(200) + "return if a then 1 else 2");
  }

  @Test
  void aFunctionKeepsItsIdentityAndSurvivesAnEmptyEnvironment() {
    assertUnchanged("local function make() return function() end end return make() == make()");
    assertUnchanged("return setfenv(function(x) return x or 2 end, {})()");
  }
}
