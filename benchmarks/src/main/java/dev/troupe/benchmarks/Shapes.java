package dev.troupe.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Random;

/** Writes the modules and specs of each shape of project, from the templates beside this class. */
final class Shapes {
  static final int WIDE_TESTS = 20;

  private static final String HEADER =
      "local lest = require(\"@lest\")\nlocal describe, it, expect = lest.describe, lest.it, lest.expect\n";
  private static final int LIBRARY_MODULES = 200;
  private static final int FUNCTIONS_PER_MODULE = 12;

  private final Path project;
  private final Random random;

  Shapes(Path project, Random random) {
    this.project = project;
    this.random = random;
  }

  static String wideModule(int index) {
    return "src/area" + index / 50 + "/unit" + index;
  }

  /** Light specs, each with one small module of its own. */
  Shapes wide(int specs, int tests) {
    for (int index = 0; index < specs; index++) {
      int factor = 2 + random.nextInt(1000);
      Bench.write(
          project,
          wideModule(index) + ".luau",
          template("unit").replace("FACTOR", "" + factor) + "-- unit " + index + "\n");
      var spec =
          new StringBuilder(
              HEADER
                  + "local unit = require(\"./unit"
                  + index
                  + "\")\n\ndescribe(\"unit "
                  + index
                  + "\", function()\n");
      for (int test = 0; test < tests; test++) {
        int n = random.nextInt(100);
        String check =
            switch (test % 4) {
              case 0 -> "expect(unit.scale(%d)).toBe(%d)".formatted(n, n * factor);
              case 1 ->
                  "expect(unit.record(%d)).toEqual({ id = %d, tags = { \"a\", \"b\" } })"
                      .formatted(n, n);
              case 2 -> "expect(unit.label(%d)).toContain(\"#%d\")".formatted(n, n);
              default -> "expect(unit.sum({ 1, 2, %d })).toBeGreaterThan(%d)".formatted(n, n);
            };
        spec.append("\tit(\"case ")
            .append(test)
            .append("\", function()\n\t\t")
            .append(check)
            .append("\n\tend)\n");
      }
      Bench.write(project, wideModule(index) + ".spec.luau", spec.append("end)\n"));
    }
    return this;
  }

  /** 200 specs that each load all of one library of 200 modules and 35,000 lines. */
  void deep() {
    var index = new StringBuilder("return {\n");
    String function = template("library_function");
    for (int module = 0; module < LIBRARY_MODULES; module++) {
      var text =
          new StringBuilder(
              module == 0
                  ? "local base = { size = 0 }\n"
                  : "local base = require(\"./part" + random.nextInt(module) + "\")\n");
      text.append("local part = { size = base.size + 1 }\n\n");
      for (int number = 0; number < FUNCTIONS_PER_MODULE; number++) {
        text.append(
                function
                    .replace("NAME", "step" + number)
                    .replace("LIMIT", "" + (10 + random.nextInt(500))))
            .append('\n');
      }
      Bench.write(project, "lib/part" + module + ".luau", text.append("return part\n"));
      index.append("\trequire(\"./part").append(module).append("\"),\n");
    }
    Bench.write(project, "lib/all.luau", index.append("}\n"));
    for (int spec = 0; spec < 200; spec++) {
      var text = new StringBuilder(HEADER + "local parts = require(\"../lib/all\")\n");
      for (int test = 0; test < 10; test++) {
        text.append(
            "it(\"spec %d case %d\", function()\n\texpect(parts[%d].step%d({ 1, 2, 3 }).total).toBe(6)\nend)\n"
                .formatted(
                    spec,
                    test,
                    1 + random.nextInt(LIBRARY_MODULES),
                    random.nextInt(FUNCTIONS_PER_MODULE)));
      }
      Bench.write(project, "tests/use" + spec + ".spec.luau", text);
    }
  }

  /** 16 specs of long loops: arithmetic, tables, buffers and strings. */
  void sweeps() {
    for (int spec = 0; spec < 16; spec++) {
      Bench.write(
          project,
          "tests/sweep" + spec + ".spec.luau",
          template("sweep")
              .replace("SEED", "" + (1 + random.nextInt(1000)))
              .replace("NAME", "sweep " + spec));
    }
  }

  /** 40 specs that mostly sleep. */
  void waits() {
    for (int spec = 0; spec < 40; spec++) {
      String test =
          "it(`spec %d wait {index}`, function() expect(task.wait(0.03)).toBeGreaterThan(0.02) end)"
              .formatted(spec);
      Bench.write(
          project,
          "tests/wait" + spec + ".spec.luau",
          HEADER + "local task = require(\"@lune/task\")\nfor index = 1, 3 do " + test + " end\n");
    }
  }

  /** Specs that declare their tests in a loop; {@code body} may use {@code index}. */
  void looped(int specs, int tests, String body) {
    for (int spec = 0; spec < specs; spec++) {
      Bench.write(
          project,
          "tests/loop" + spec + ".spec.luau",
          HEADER
              + "for index = 1, %d do it(`spec %d case {index}`, function() %s end) end\n"
                  .formatted(tests, spec, body));
    }
  }

  /** Files that no spec uses. */
  void clutter(int files) {
    for (int file = 0; file < files; file++) {
      Bench.write(
          project,
          "assets/set" + file / 2500 + "/pack" + file / 25 + "/item" + file + ".luau",
          "return " + file + "\n");
    }
  }

  private static String template(String name) {
    try (InputStream text = requireNonNull(Shapes.class.getResourceAsStream(name + ".template"))) {
      return new String(text.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
