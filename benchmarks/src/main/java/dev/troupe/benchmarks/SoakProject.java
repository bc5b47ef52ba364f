package dev.troupe.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** A small project whose failing tests are known. Spec N fails while module N is broken. */
final class SoakProject {
  static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static final int SPECS = 8;
  private static final int TESTS = 3 * SPECS;
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String CONFIG =
      """
      [suites.native]
      include = ["native/*.spec.luau"]
      timeout_ms = %1$d

      [suites.lune]
      include = ["lune/*.spec.luau"]
      backend = "lune"
      parallel = true
      inputs = []
      timeout_ms = %1$d
      """;
  private static final String SPEC =
      """
      local lest = require("@lest")
      local module = require("../src/m%1$d")
      lest.it("fresh %1$d", function()
        lest.expect(module.isUsed).toBe(nil)
        module.isUsed = true
      end)
      lest.it("waits %1$d", function() %2$s end)
      lest.it("value %1$d", function() lest.expect(module.value).toBe(0) end)
      """;

  private final Path root;
  private final NavigableSet<Integer> broken = new TreeSet<>();

  /** The names of the tests that a run says passed and failed. */
  private record Results(List<String> passed, List<String> failed) {}

  SoakProject(Path root) {
    this.root = root;
    Bench.write(root, "troupe.toml", CONFIG.formatted(TIMEOUT.toMillis()));
    for (int spec = 0; spec < SPECS; spec++) {
      boolean isLune = spec % 2 == 1;
      Bench.write(root, "src/m" + spec + ".luau", module(0, 0));
      Bench.write(
          root,
          (isLune ? "lune/" : "native/") + spec + ".spec.luau",
          SPEC.formatted(spec, isLune ? "require('@lune/task').wait(0.6)" : ""));
    }
  }

  Path root() {
    return root;
  }

  /** Breaks a module or mends one. The file is new in content, but not in size or time. */
  void edit(Random random) throws IOException {
    boolean breaks = broken.isEmpty() || random.nextInt(4) == 0;
    int spec = breaks ? random.nextInt(SPECS) : broken.removeFirst();
    if (breaks) {
      broken.add(spec);
    }
    Path file = root.resolve("src/m" + spec + ".luau");
    FileTime saved = Files.getLastModifiedTime(file);
    Files.writeString(file, module(breaks ? 1 : 0, random.nextInt()));
    Files.setLastModifiedTime(file, saved);
  }

  /** Whether a JSON report and its exit code are exactly right. */
  boolean isRight(int exit, String report) throws IOException {
    Results results = read(report);
    List<String> failing = failing();
    return exit == (failing.isEmpty() ? 0 : 1)
        && results.failed().stream().sorted().toList().equals(failing)
        && Set.copyOf(results.passed()).size() == TESTS - failing.size()
        && report.contains(
            "\"passed\":%d,\"failed\":%d,".formatted(TESTS - failing.size(), failing.size()));
  }

  boolean passesABrokenTest(String report) throws IOException {
    return !Collections.disjoint(read(report).passed(), failing());
  }

  @Override
  public String toString() {
    return root.getFileName() + ", where " + failing() + " should fail";
  }

  private List<String> failing() {
    return broken.stream().map(spec -> "value " + spec).toList();
  }

  private static String module(int value, int mark) {
    return "return { value = %d, mark = '%08x' }\n".formatted(value, mark);
  }

  private static Results read(String report) throws IOException {
    var results = new Results(new ArrayList<>(), new ArrayList<>());
    // A run that was killed may end in half a line.
    for (String line : report.substring(0, report.lastIndexOf('\n') + 1).lines().toList()) {
      JsonNode event = JSON.readTree(line);
      switch (event.path("kind").asText()) {
        case "test_pass" -> results.passed().add(event.path("name").asText());
        case "test_fail" -> results.failed().add(event.path("name").asText());
        default -> {}
      }
    }
    return results;
  }
}
