package dev.troupe.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.troupe.block.Block;
import dev.troupe.block.Failure;
import dev.troupe.block.Recipe;
import dev.troupe.files.Workspace;
import dev.troupe.input.Spelling;
import dev.troupe.result.BlockResult;
import dev.troupe.result.Counts;
import dev.troupe.result.RunListener;
import dev.troupe.result.RunResult;
import dev.troupe.result.TestCase;
import dev.troupe.result.TestResult;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * lest's event log, with more fields. Each block's events stand together, and stream in plan order,
 * except that a block does not wait long behind a slow one. Suites follow one another, as readers
 * of lest's log expect, so a later suite's blocks wait.
 */
public final class JsonReport implements RunListener {
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final JsonLines lines;
  private final Map<String, SuiteLog> suites = new LinkedHashMap<>();
  private @Nullable Recipe lastSuite;

  /** Set once a test has run for long; from then on blocks are written as they end. */
  private boolean isImpatient;

  private static final class SuiteLog {
    final Recipe recipe;
    final SortedMap<Integer, BlockResult> held = new TreeMap<>();
    final SortedSet<Integer> unwritten = new TreeSet<>();
    final Set<String> specs = new HashSet<>();
    Counts counts = Counts.NONE;
    boolean isOpen;
    boolean focusUsed;
    @Nullable String error;

    SuiteLog(Recipe recipe) {
      this.recipe = recipe;
    }
  }

  public JsonReport(Console console) {
    lines = new JsonLines(console);
  }

  @Override
  public void planned(Workspace workspace, List<Block> blocks) {
    for (Block block : blocks) {
      SuiteLog suite =
          suites.computeIfAbsent(block.recipe().suite(), _ -> new SuiteLog(block.recipe()));
      suite.unwritten.add(block.id());
      block.targets().forEach(target -> suite.specs.add(target.path()));
    }
    advance();
  }

  @Override
  public void blockFinished(BlockResult result) {
    requireNonNull(suites.get(result.block().recipe().suite()))
        .held
        .put(result.block().id(), result);
    advance();
  }

  @Override
  public void stillRunning(List<Running> running) {
    if (!running.isEmpty() && running.getFirst().elapsed().compareTo(PATIENCE) > 0) {
      isImpatient = true;
      advance();
    }
  }

  @Override
  public void finished(RunResult result) {
    for (BlockResult block : result.blocks()) {
      for (TestResult test : block.tests()) {
        for (Failure.Mismatch mismatch : test.snapshots().leftover()) {
          event(
              "snapshot_failure",
              lastSuite,
              json -> {
                json.writeStringField("spec", test.test().spec());
                writeMismatch(json, mismatch);
              });
        }
      }
    }
    if (!result.blocks().isEmpty() || result.errors().isEmpty()) {
      event(
          "summary",
          null,
          json -> {
            writeCounts(json, result.counts());
            json.writeNumberField("durationMs", result.duration().toNanos() / 1e6);
          });
    }
    result
        .notes()
        .forEach(note -> event("note", null, json -> json.writeStringField("message", note)));
    lines.flush();
  }

  private void advance() {
    for (var waiting = suites.values().iterator(); waiting.hasNext(); waiting.remove()) {
      SuiteLog suite = waiting.next();
      if (!suite.isOpen) {
        suite.isOpen = true;
        lastSuite = suite.recipe;
        event(
            "run_start",
            suite.recipe,
            json -> {
              json.writeNumberField("specCount", suite.specs.size());
              json.writeNumberField("protocolVersion", 1);
            });
      }
      while (!suite.held.isEmpty()
          && (isImpatient || suite.held.firstKey().equals(suite.unwritten.first()))) {
        var next = suite.held.pollFirstEntry();
        suite.unwritten.remove(next.getKey());
        block(suite, next.getValue());
      }
      if (!suite.unwritten.isEmpty()) {
        break;
      }
      close(suite);
    }
    lines.flush();
  }

  private void close(SuiteLog suite) {
    if (suite.error != null) {
      event(
          "suite_error",
          suite.recipe,
          json -> json.writeStringField("message", "the suite did not finish: " + suite.error));
    }
    event(
        "run_end",
        suite.recipe,
        json -> {
          writeCounts(json, suite.counts);
          if (suite.focusUsed) {
            json.writeBooleanField("focusUsed", true);
          }
        });
  }

  private void block(SuiteLog suite, BlockResult block) {
    Recipe recipe = block.block().recipe();
    suite.counts = suite.counts.plus(block.tests());
    suite.focusUsed |= block.focusUsed();
    suite.error = block.isBroken() ? block.ending().detail() : suite.error;
    var entered = new HashSet<Integer>();
    var output = new HashMap<>(block.output());
    for (TestResult result : block.tests()) {
      TestCase test = result.test();
      List<String> path = test.path();
      for (int depth = 0; depth < test.groups().size(); depth++) {
        List<String> groupPath = path.subList(0, depth + 1);
        if (entered.add(test.groups().get(depth).id())) {
          event("suite_start", recipe, json -> JsonLines.writeTexts(json, "path", groupPath));
        }
      }
      if (!result.isStandIn()) {
        testEvent("test_start", recipe, test, _ -> {}, _ -> {});
      }
      for (var snapshot : result.snapshots().taken()) {
        testEvent(
            "snapshot",
            recipe,
            test,
            json -> {
              json.writeStringField("key", snapshot.key());
              json.writeStringField("received", snapshot.text());
            },
            _ -> {});
      }
      String kind = result.failed() ? "test_fail" : result.skipped() ? "test_skip" : "test_pass";
      String specOutput = output.remove(test.spec());
      testEvent(
          kind,
          recipe,
          test,
          json -> writeVerdict(json, result),
          json -> writeAdditions(json, result, specOutput));
    }
  }

  private static void writeVerdict(JsonGenerator json, TestResult result) throws IOException {
    if (result.verdict() instanceof TestResult.Skipped skipped) {
      json.writeStringField("reason", skipped.reason());
      if (skipped.byFocus()) {
        json.writeBooleanField("focusExcluded", true);
      }
      return;
    }
    json.writeNumberField("durationMs", Math.round(result.ms() * 1000) / 1000.0);
    if (result.verdict() instanceof TestResult.Failed failed) {
      writeFailure(json, failed.failure(), Location.of(result));
      if (failed.origin() != null) {
        json.writeStringField("origin", failed.origin());
      }
    }
  }

  private static void writeAdditions(
      JsonGenerator json, TestResult result, @Nullable String specOutput) throws IOException {
    json.writeNumberField("attempt", result.attempt());
    if (result.flaked() != null) {
      json.writeBooleanField("flaky", true);
    }
    if (!result.output().isEmpty()) {
      json.writeStringField("output", result.output());
    }
    if (specOutput != null) {
      json.writeStringField("specOutput", specOutput);
    }
  }

  private static void writeFailure(JsonGenerator json, Failure failure, Location location)
      throws IOException {
    json.writeObjectFieldStart("failure");
    json.writeStringField("type", Spelling.of(failure.type()));
    switch (failure.type()) {
      case ASSERTION -> {
        json.writeStringField("message", failure.message());
        json.writeStringField("expected", failure.expected());
        json.writeStringField("received", failure.received());
      }
      case ERROR -> {
        json.writeStringField("message", failure.message());
        json.writeStringField("trace", failure.trace());
      }
      case SNAPSHOT -> {
        json.writeArrayFieldStart("mismatches");
        for (Failure.Mismatch mismatch : failure.mismatches()) {
          json.writeStartObject();
          writeMismatch(json, mismatch);
          json.writeEndObject();
        }
        json.writeEndArray();
      }
    }
    writePlace(json, location.file(), location.line());
    json.writeEndObject();
  }

  private static void writeMismatch(JsonGenerator json, Failure.Mismatch mismatch)
      throws IOException {
    json.writeStringField("key", mismatch.key());
    json.writeStringField("detail", mismatch.detail());
  }

  private static void writeCounts(JsonGenerator json, Counts counts) throws IOException {
    json.writeNumberField("passed", counts.passed());
    json.writeNumberField("failed", counts.failed());
    json.writeNumberField("skipped", counts.skipped());
  }

  static void writePlace(JsonGenerator json, String file, int line) throws IOException {
    json.writeStringField("file", file);
    if (line > 0) {
      json.writeNumberField("line", line);
    }
  }

  private void testEvent(
      String kind, Recipe recipe, TestCase test, JsonLines.Fields own, JsonLines.Fields added) {
    lines.object(
        json -> {
          json.writeStringField("kind", kind);
          JsonLines.writeTexts(json, "path", test.path());
          json.writeStringField("name", test.name());
          own.write(json);
          writeSuite(json, recipe);
          writePlace(json, test.spec(), test.line());
          added.write(json);
        });
  }

  private void event(String kind, @Nullable Recipe recipe, JsonLines.Fields fields) {
    lines.object(
        json -> {
          json.writeStringField("kind", kind);
          fields.write(json);
          if (recipe != null) {
            writeSuite(json, recipe);
          }
        });
  }

  static void writeSuite(JsonGenerator json, Recipe recipe) throws IOException {
    json.writeStringField("suite", recipe.suite());
    json.writeStringField("backend", recipe.backend().toString());
  }
}
