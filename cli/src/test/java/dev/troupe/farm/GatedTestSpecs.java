package dev.troupe.farm;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.input.TextFile;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Lune specs that say when they have begun, and then wait until the test lets them finish. */
final class GatedTestSpecs {
  private static final String CONFIG =
      """
      [suites.gated]
      include = ["*.spec.luau"]
      backend = "lune"
      parallel = true
      inputs = []
      timeout_ms = 120000
      """;

  private static final String SPEC =
      """
      local fs, task = require("@lune/fs"), require("@lune/task")
      it("%1$s before", function() end)
      it("%1$s gated", function()
        fs.writeFile([[%2$s/]] .. math.random(1e9) .. "-" .. os.clock(), "")
        while fs.isDir([[%2$s]]) and not fs.isFile([[%3$s]]) do task.wait(0.1) end
      end)
      it("%1$s fails", function() expect(1).toBe(2) end)
      """;

  private final Path begun;
  private final Path gate;
  private final Map<String, String> verdicts = new TreeMap<>();

  GatedTestSpecs(Sandbox project, int count) {
    begun = project.outside().resolve("begun");
    gate = project.outside().resolve("gate");
    assertThat(begun.toFile().mkdirs()).isTrue();
    project.write("troupe.toml", CONFIG);
    for (int i = 1; i <= count; i++) {
      project.write(i + ".spec.luau", Sandbox.LEST + SPEC.formatted(i, begun, gate));
      verdicts.putAll(Map.of(i + " before", "pass", i + " gated", "pass", i + " fails", "fail"));
    }
  }

  /** Waits until this many attempts have reached the gate. */
  void awaitAttempts(Running run, int count) {
    Running.await(
        () -> count + " attempts in " + run.soFar(),
        () -> attempts() >= count || run.soFar().exit() >= 0);
    assertThat(attempts()).as("attempts in %s", run.soFar()).isGreaterThanOrEqualTo(count);
  }

  int attempts() {
    return requireNonNull(begun.toFile().list()).length;
  }

  void open() {
    TextFile.replace(gate, "");
  }

  /** Checks that each test was reported exactly once, with the verdict that it has anywhere. */
  void check(Outcome outcome) {
    assertThat(outcome.exits(1).verdicts()).isEqualTo(verdicts);
  }
}
