package dev.troupe.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a command printed, and its exit code. */
public record Outcome(int exit, String out, String err) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Standard output as JSON lines; any other line fails the test. */
  public List<JsonNode> events() {
    try {
      return JSON.readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
    } catch (IOException e) {
      throw new AssertionError("not JSON lines:\n" + this, e);
    }
  }

  /**
   * From the JSON reporter, {@code pass}, {@code fail} or {@code skip} by test name, in name order.
   */
  public Map<String, String> verdicts() {
    var verdicts = new TreeMap<String, String>();
    for (JsonNode event : results()) {
      verdicts.merge(
          event.path("name").asText(),
          event.path("kind").asText().substring("test_".length()),
          (first, next) -> first + "," + next);
    }
    return verdicts;
  }

  /** The JSON reporter's one result for a test. */
  public JsonNode result(String name) {
    var found =
        results().stream().filter(event -> event.path("name").asText().equals(name)).toList();
    assertThat(found).as("results named \"%s\" in %s", name, this).hasSize(1);
    return found.getFirst();
  }

  public String message(String name) {
    return result(name).path("failure").path("message").asText();
  }

  /** Fails the test, showing all output, unless this is the exit code. */
  @com.google.errorprone.annotations.CanIgnoreReturnValue
  public Outcome exits(int expected) {
    assertThat(exit).as("exit code of %s", this).isEqualTo(expected);
    return this;
  }

  private List<JsonNode> results() {
    return events().stream()
        .filter(event -> event.path("kind").asText().matches("test_(pass|fail|skip)"))
        .toList();
  }
}
