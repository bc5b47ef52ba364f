package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Speed must never change a result: generated specs give the same values with it on and off. */
class OptimisationTest {
  private static final int SPECS = 300;

  private static final List<String> STUBS =
      List.of(
          "math.floor = function() return N end",
          "local m = math m.abs = function() return N end",
          "rawset(os, 'time', function() return N end)",
          "_G.tostring = function() return 'N' end",
          "type = function() return 'N' end",
          "function select() return N end",
          "getfenv().math = { floor = function() return N end, abs = math.abs }",
          "loadstring('string.len = function() return N end')()",
          "getmetatable('').__index.upper = function() return 'N' end",
          "select(2, pcall(getmetatable, '')).__index.len = function() return N end",
          "for _, library in { bit32 } do library.band = function() return N end end",
          "table['insert'] = function(t) t[1] = N end",
          "math.pi = N",
          "counter = N",
          "setfenv(1, setmetatable({ counter = N }, { __index = getfenv() }))",
          "ipairs = function() return next, { N } end",
          "local quiet = N");

  private static final List<String> READS =
      List.of(
          "math.floor(x + 0.5)",
          "math.abs(-x)",
          "os.time({ year = 2020, month = 1, day = 1 })",
          "tostring(x)",
          "type(x)",
          "select('#', x, x)",
          "string.len('abc')",
          "('a'):upper()",
          "string.upper('b')",
          "bit32.band(x, 6)",
          "(function() local t = {} table.insert(t, x) return t[1] end)()",
          "math.pi",
          "counter",
          "(function() for _, v in ipairs({ x }) do return v end end)()",
          "debug.info(1, 'l')",
          "debug.traceback():match('[^\\n]*')",
          "select(2, pcall(function() return x.y.z end))");

  @TempDir Path folder;

  @Test
  void everyOptimisationOnAgreesWithEveryOneOff() {
    var sandbox = new Sandbox(folder).write("troupe.toml", "settings.timeout_ms = 60000");
    var random = new Random(20270102);
    for (int spec = 0; spec < SPECS; spec++) {
      generate(sandbox, spec, random);
    }
    List<String> fast = observed(sandbox);
    assertThat(fast).hasSize(2 * SPECS);
    assertThat(new HashSet<>(fast.stream().map(line -> line.substring(line.indexOf('|'))).toList()))
        .hasSizeGreaterThan(SPECS / 2);
    assertThat(observed(sandbox)).as("with timings known").isEqualTo(fast);
    assertThat(observed(sandbox.setEnv("TROUPE_OPTIMISE", "0"))).isEqualTo(fast);
  }

  /**
   * The reader loads first and may run hot; the stub comes at load, in a test, or from a late
   * module.
   */
  private static void generate(Sandbox sandbox, int spec, Random random) {
    String reads =
        Stream.generate(() -> pick(READS, random)).limit(6).collect(Collectors.joining(", "));
    int rounds = random.nextInt(15) == 0 ? 8000 : 2;
    sandbox.write(
        "reader" + spec + ".luau",
        "return function(x) local r for _ = 1, "
            + rounds
            + " do r = table.pack("
            + reads
            + ") end return r end");
    String stub = pick(STUBS, random).replace("N", Integer.toString(1000 + spec));
    sandbox.write("stub" + spec + ".luau", "return function() " + stub + " end");
    String late = "require('./stub" + spec + "')()";
    int when = random.nextInt(4);
    String show = " local r = read(3) print(r[1], r[2], r[3], r[4], r[5], r[6]) end)\n";
    sandbox.write(
        "s" + spec + ".spec.luau",
        LEST
            + "local read = require('./reader"
            + spec
            + "')\n"
            + (when == 0 ? late : "")
            + "\nit('"
            + spec
            + " before', function()"
            + show
            + "it('"
            + spec
            + " after', function() do "
            + (when == 1 ? stub : when == 2 ? late : "")
            + " end"
            + show);
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> observed(Sandbox sandbox) {
    return sandbox.json().exits(0).events().stream()
        .filter(event -> event.has("output"))
        .map(event -> event.path("name").asText() + "|" + event.path("output").asText())
        .sorted()
        .toList();
  }
}
