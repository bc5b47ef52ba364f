package dev.troupe.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.troupe.input.Spelling;
import dev.troupe.model.block.Failure;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.Counts;
import dev.troupe.model.result.Doubt;
import dev.troupe.model.result.Replay;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The events of lest's log, with lest's fields in lest's order and then Troupe's. */
final class JsonEvents {
  private final JsonLines lines;

  JsonEvents(JsonLines lines) {
    this.lines = lines;
  }

  void suiteStarted(Recipe suite, int specCount) {
    event(
        "run_start",
        suite,
        json -> {
          json.writeNumberField("specCount", specCount);
          json.writeNumberField("protocolVersion", 1);
        });
  }

  void suiteBroke(Recipe suite, String reason) {
    event(
        "suite_error",
        suite,
        json -> json.writeStringField("message", "the suite did not finish: " + reason));
  }

  void suiteEnded(Recipe suite, Counts counts, boolean focusUsed) {
    event(
        "run_end",
        suite,
        json -> {
          writeCounts(json, counts);
          if (focusUsed) {
            json.writeBooleanField("focusUsed", true);
          }
        });
  }

  /** A mismatch of a test that failed for another reason. */
  void leftover(@Nullable Recipe suite, String spec, Failure.Mismatch mismatch) {
    event(
        "snapshot_failure",
        suite,
        json -> {
          json.writeStringField("spec", spec);
          writeMismatch(json, mismatch);
        });
  }

  void summary(RunResult result) {
    event(
        "summary",
        null,
        json -> {
          writeCounts(json, result.counts());
          int doubts = result.doubts().stream().mapToInt(Doubt::times).sum();
          if (doubts > 0) {
            json.writeNumberField("doubts", doubts);
          }
          json.writeNumberField("durationMs", result.duration().toNanos() / 1e6);
        });
  }

  void note(String message) {
    event("note", null, json -> json.writeStringField("message", message));
  }

  void block(BlockResult block) {
    Recipe recipe = block.block().recipe();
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
    block.doubts().forEach(doubt -> event("doubt", recipe, json -> writeDoubt(json, doubt)));
  }

  private static void writeDoubt(JsonGenerator json, Doubt doubt) throws IOException {
    json.writeStringField("type", doubt.kind().name().toLowerCase(Locale.ROOT));
    json.writeStringField("spec", doubt.spec());
    if (doubt.test() != null) {
      JsonLines.writeTexts(json, "test", doubt.test().names());
    }
    json.writeStringField("message", doubt.cause().message());
    json.writeStringField("trace", doubt.cause().trace());
    json.writeNumberField("times", doubt.times());
    Location at = Location.of(doubt);
    writePlace(json, at.file(), at.line());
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
    Replay replay = result.replay();
    if (replay.seed() != null) {
      json.writeNumberField("seed", replay.seed());
      json.writeNumberField("seeds", replay.seeds());
      json.writeNumberField("failedSeeds", replay.failedSeeds());
    }
    if (replay.story() != null) {
      JsonLines.writeTexts(json, "story", replay.story().lines());
    }
    for (String fact : List.of("realm", "unmodelled")) {
      if (result.test().facts().get(fact) instanceof String text) {
        json.writeStringField(fact, text);
      }
    }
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
