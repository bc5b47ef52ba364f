package dev.troupe.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/**
 * A lest project that a seed decides.
 *
 * @param tests how many it has
 * @param isStress whether it is an outsized input, which runs only when named
 */
record Workload(
    String name,
    String backend,
    int tests,
    List<String> arguments,
    boolean isStress,
    Consumer<Shapes> shape) {
  static final Workload WIDE =
      usual("wide", "native", 20_000, shapes -> shapes.wide(1000, Shapes.WIDE_TESTS));

  static List<Workload> all() {
    return List.of(
        usual("tiny", "native", 40, shapes -> shapes.wide(5, 8)),
        WIDE,
        usual("deep", "native", 2000, Shapes::deep),
        usual("sweeps", "native", 64, Shapes::sweeps),
        new Workload("deep-coverage", "native", 2000, List.of("--coverage"), false, Shapes::deep),
        usual("lune-light", "lune", 2000, shapes -> shapes.wide(200, 10)),
        usual("lune-deep", "lune", 2000, Shapes::deep),
        usual("lune-sweeps", "lune", 64, Shapes::sweeps),
        usual("lune-waits", "lune", 120, Shapes::waits),
        stress("wide-x10", 200_000, shapes -> shapes.wide(10_000, Shapes.WIDE_TESTS)),
        stress("one-spec", 50_000, shapes -> shapes.looped(1, 50_000, "expect(index).toBe(index)")),
        stress("many-files", 40, shapes -> shapes.wide(5, 8).clutter(50_000)),
        stress(
            "printing",
            2000,
            shapes ->
                shapes.looped(
                    100, 20, "for line = 1, 500 do print('line', line, 'of test', index) end")),
        stress(
            "huge-diffs",
            20,
            shapes ->
                shapes.looped(
                    4,
                    5,
                    "local a, b = table.create(50000, index), table.create(50000, index) b[40000] = 0 expect(a).toEqual(b)")),
        stress(
            "huge-snapshots",
            20,
            shapes ->
                shapes.looped(
                    4,
                    5,
                    "local rows = {} for id = 1, 10000 do rows[id] = { id = id, name = `row {id}` } end expect(rows).toMatchSnapshot()")));
  }

  private static Workload usual(String name, String backend, int tests, Consumer<Shapes> shape) {
    return new Workload(name, backend, tests, List.of(), false, shape);
  }

  private static Workload stress(String name, int tests, Consumer<Shapes> shape) {
    return new Workload(name, "native", tests, List.of(), true, shape);
  }

  Path generate(Bench bench) throws IOException {
    Path project = bench.folder(name);
    Bench.write(project, ".luaurc", "{ \"aliases\": { \"lest\": \".lest/core\" } }\n");
    Bench.write(
        project,
        "lest.toml",
        "[suites.unit]\ninclude = [\"**/*.spec.luau\"]\nbackend = \"" + backend + "\"\n");
    shape.accept(new Shapes(project, new Random(bench.seed())));
    return project;
  }
}
