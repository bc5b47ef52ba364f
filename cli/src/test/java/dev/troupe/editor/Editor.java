package dev.troupe.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** An editor's side of the protocol. */
final class Editor implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Running running;
  private int lastRun;

  /** Opens the project, and waits for its tree. */
  Editor(Sandbox project, Map<String, Object> settings) {
    running = project.begin("editor");
    send(Map.of("kind", "open", "protocol", 1, "settings", settings));
    await("listed", _ -> true);
  }

  void send(Map<String, ?> request) {
    type(JSON.valueToTree(request) + "\n");
  }

  void type(String text) {
    running.type(text);
  }

  /** Starts a run, and returns its name. */
  String start(String profile, Map<String, ?> more) {
    var request = new HashMap<String, Object>(more);
    request.putAll(Map.of("kind", "run", "run", "" + ++lastRun, "profile", profile));
    send(request);
    return "" + lastRun;
  }

  /** Runs to the end, and returns the {@link #verdicts}. */
  Map<String, String> run(String profile, String... ids) {
    return verdicts(start(profile, Map.of("include", List.of(ids))));
  }

  /** Waits for a run to end, and returns every status that each item was given, by id. */
  Map<String, String> verdicts(String run) {
    ended(run);
    var verdicts = new TreeMap<String, String>();
    for (JsonNode result : of(run, "result")) {
      verdicts.merge(text(result, "id"), text(result, "status"), (a, b) -> a + "," + b);
    }
    return verdicts;
  }

  @CanIgnoreReturnValue
  JsonNode ended(String run) {
    return await("ended", message -> text(message, "run").equals(run));
  }

  List<JsonNode> of(String run, String kind) {
    return all(kind).stream().filter(message -> text(message, "run").equals(run)).toList();
  }

  List<JsonNode> all(String kind) {
    return running.soFar().events().stream()
        .filter(message -> text(message, "kind").equals(kind))
        .toList();
  }

  @CanIgnoreReturnValue
  JsonNode await(String kind, Predicate<JsonNode> wanted) {
    Running.await(() -> kind + " in " + running.soFar(), () -> all(kind).stream().anyMatch(wanted));
    return all(kind).stream().filter(wanted).toList().getLast();
  }

  JsonNode spec(String id) {
    return await("spec", spec -> text(spec, "id").equals(id));
  }

  /** One field of each node of a spec. */
  List<String> nodes(String spec, String field) {
    return spec(spec).path("nodes").valueStream().map(node -> text(node, field)).toList();
  }

  static String text(JsonNode message, String field) {
    JsonNode value = message.path(field);
    return value.isContainerNode() ? value.toString() : value.asText();
  }

  @Override
  public void close() {
    running.interrupt();
    running.finish().exits(130);
  }
}
