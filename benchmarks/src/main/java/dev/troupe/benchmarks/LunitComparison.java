package dev.troupe.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@code troupe lunit --lune} beside the Lunit Test Explorer's method: compile, load every module
 * in one process, then start a Lune process for each, one a core at a time. lunit is the example's
 * stand-in, or the compiled package at {@code LUNIT_PACKAGE}.
 */
final class LunitComparison implements Benchmark {
  private static final int MODULES = 100;
  private static final int TESTS_EACH = 10;
  private static final String BASELINE = "lunit_baseline.luau";

  private int edits;

  @Override
  public String name() {
    return "lunit";
  }

  @Override
  public String run(Bench bench) throws IOException, InterruptedException {
    // Each side has a project of its own, so that neither compiles for the other.
    Path ours = generate(bench, "lunit-troupe");
    Path theirs = generate(bench, "lunit-baseline");
    var _ = troupe(bench, ours) + baseline(bench, theirs);
    var figures = new StringJoiner("; ");
    for (boolean isEdited : List.of(false, true)) {
      var troupe = new ArrayList<Double>();
      var baseline = new ArrayList<Double>();
      for (int run = 0; run < bench.runs(); run++) {
        if (isEdited) {
          edits++;
          Stream.of(ours, theirs).forEach(project -> writeTest(project, edits * 37 % MODULES));
        }
        troupe.add(troupe(bench, ours));
        baseline.add(baseline(bench, theirs));
      }
      figures.add(
          String.format(
              Locale.ROOT,
              "%s: Explorer's method %.2f s, Troupe %.2f s (%.1fx)",
              isEdited ? "one test edited" : "unchanged",
              Bench.median(baseline),
              Bench.median(troupe),
              Bench.median(baseline) / Bench.median(troupe)));
    }
    return figures.toString();
  }

  private static double troupe(Bench bench, Path project) throws IOException, InterruptedException {
    Bench.Timed timed = bench.time(bench.warm(project, List.of("lunit", "--lune")));
    check(
        timed.exit() == 0 && timed.output().contains(MODULES * TESTS_EACH + " passed"),
        timed.output());
    return timed.seconds();
  }

  private static double baseline(Bench bench, Path project)
      throws IOException, InterruptedException {
    List<String> modules =
        IntStream.range(0, MODULES).mapToObj(index -> "out/m" + index + ".test").toList();
    long began = System.nanoTime();
    var _ = output(bench.other(project, Path.of("npx"), List.of("rbxtsc")));
    var _ = lune(bench, project, "list", modules);
    var blocks = new ArrayList<Future<String>>();
    try (var pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors())) {
      modules.forEach(
          module -> blocks.add(pool.submit(() -> lune(bench, project, "run", List.of(module)))));
    }
    double seconds = (System.nanoTime() - began) / 1e9;
    blocks.forEach(
        block -> check(block.resultNow().equals("passed\n".repeat(TESTS_EACH)), block.resultNow()));
    return seconds;
  }

  private static String lune(Bench bench, Path project, String mode, List<String> modules)
      throws IOException, InterruptedException {
    var arguments = new ArrayList<>(List.of("run", BASELINE, mode));
    arguments.addAll(modules);
    return output(bench.other(project, Path.of("lune"), arguments));
  }

  private static String output(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.start();
    String text = new String(process.getInputStream().readAllBytes(), UTF_8);
    check(process.waitFor() == 0, text);
    return text;
  }

  private static void check(boolean isRight, String output) {
    if (!isRight) {
      throw new IllegalStateException("a command of the Lunit benchmark went wrong:\n" + output);
    }
  }

  private Path generate(Bench bench, String name) throws IOException, InterruptedException {
    Path project = bench.folder(name);
    Path example =
        Stream.iterate(bench.troupe(), Objects::nonNull, Path::getParent)
            .map(folder -> folder.resolve("examples/lunit"))
            .filter(Files::exists)
            .findFirst()
            .orElseThrow();
    for (String part : List.of("package.json", ".npmrc", "tsconfig.json", "stand-in")) {
      copy(example.resolve(part), project.resolve(part));
    }
    var _ =
        output(
            bench.other(
                project, Path.of("npm"), List.of("install", "--no-audit", "--prefer-offline")));
    String real = System.getenv("LUNIT_PACKAGE");
    if (real != null) {
      Bench.delete(project.resolve("node_modules/@rbxts/lunit/out"));
      copy(Path.of(real, "out"), project.resolve("node_modules/@rbxts/lunit/out"));
    }
    try (var script = requireNonNull(getClass().getResourceAsStream("/" + BASELINE))) {
      Files.copy(script, project.resolve(BASELINE));
    }
    for (int index = 0; index < MODULES; index++) {
      Bench.write(
          project,
          "src/m" + index + ".ts",
          "export function scale(value: number) {\n\treturn value * " + index + ";\n}\n");
      writeTest(project, index);
    }
    return project;
  }

  private void writeTest(Path project, int index) {
    var text =
        new StringBuilder(
            "import { Assert, Test } from \"@rbxts/lunit\";\nimport { scale } from \"./m%d\";\nclass Subject {\n"
                .formatted(index));
    for (int test = 0; test < TESTS_EACH; test++) {
      text.append(
          "\t@Test public scales%d() {\n\t\tAssert.equal(scale(%d), %d);\n\t}\n"
              .formatted(test, test + edits, (test + edits) * index));
    }
    Bench.write(project, "src/m" + index + ".test.ts", text.append("}\nexport = Subject;\n"));
  }

  private static void copy(Path from, Path to) throws IOException {
    try (var paths = Files.walk(from)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        Path target = to.resolve(from.relativize(file).toString());
        Files.createDirectories(target.getParent());
        Files.copy(file, target);
      }
    }
  }
}
