package dev.troupe.debug;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An editor's side of the Debug Adapter Protocol. */
final class Debugger implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Sandbox project;
  private final Running running;
  private int lastRequest;
  private int stops;

  Debugger(Sandbox project, Running running) {
    this.project = project;
    this.running = running;
    request("initialize", Map.of("adapterID", "troupe"));
    event("initialized", 1);
  }

  Debugger(Sandbox project) {
    this(project, project.begin("debug"));
  }

  /** Returns the whole response. */
  @CanIgnoreReturnValue
  JsonNode request(String command, Map<String, ?> arguments) {
    int number = ++lastRequest;
    String body =
        JSON.valueToTree(
                Map.of(
                    "seq", number, "type", "request", "command", command, "arguments", arguments))
            .toString();
    running.type("Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body);
    return await(command, message -> message.path("request_seq").asInt() == number, 1);
  }

  @CanIgnoreReturnValue
  JsonNode breakAt(String file, Map<?, ?>... breakpoints) {
    return request(
            "setBreakpoints",
            Map.of(
                "source",
                Map.of("path", project.root().resolve(file).toString()),
                "breakpoints",
                breakpoints))
        .at("/body/breakpoints");
  }

  void launch(String... arguments) {
    request("launch", Map.of("cwd", project.root().toString(), "args", arguments));
    request("configurationDone", Map.of());
  }

  /** Waits for the next stop, and gives its reason and then each frame as {@code FILE:LINE}. */
  String nextStop() {
    String reason = event("stopped", ++stops).path("reason").asText();
    return reason
        + frames().stream()
            .map(frame -> " " + frame.at("/source/name").asText() + ":" + frame.path("line"))
            .collect(Collectors.joining());
  }

  /** Sends {@code continue}, {@code pause} or a step, and waits for the stop that follows. */
  String after(String command) {
    request(command, Map.of("threadId", 1));
    return nextStop();
  }

  List<JsonNode> frames() {
    return request("stackTrace", Map.of("threadId", 1))
        .at("/body/stackFrames")
        .valueStream()
        .toList();
  }

  /** The variables of a scope of the innermost frame: 0 is its locals, and 1 its upvalues. */
  Map<String, JsonNode> scope(int index) {
    return members(request("scopes", Map.of("frameId", 1)).at("/body/scopes/" + index));
  }

  Map<String, JsonNode> members(@Nullable JsonNode holder) {
    return request(
            "variables",
            Map.of("variablesReference", requireNonNull(holder).path("variablesReference").asInt()))
        .at("/body/variables")
        .valueStream()
        .collect(
            Collectors.toMap(variable -> variable.path("name").asText(), variable -> variable));
  }

  /** The result, or else why there is none. */
  String evaluate(int frame, String expression) {
    JsonNode response = request("evaluate", Map.of("frameId", frame, "expression", expression));
    return response.at(response.path("success").asBoolean() ? "/body/result" : "/message").asText();
  }

  int exitCode() {
    return event("exited", 1).path("exitCode").asInt();
  }

  int finish() {
    request("continue", Map.of("threadId", 1));
    return exitCode();
  }

  String output() {
    return messages().stream()
        .map(message -> message.at("/body/output").asText())
        .collect(Collectors.joining());
  }

  @CanIgnoreReturnValue
  JsonNode event(String name, int count) {
    return await(name, message -> message.path("event").asText().equals(name), count).path("body");
  }

  private JsonNode await(String what, Predicate<JsonNode> wanted, int count) {
    Running.await(
        () -> what + " in " + running.soFar(),
        () -> messages().stream().filter(wanted).count() >= count);
    return messages().stream().filter(wanted).toList().get(count - 1);
  }

  private List<JsonNode> messages() {
    String text = running.soFar().out();
    var messages = new ArrayList<JsonNode>();
    for (String body : text.split("Content-Length: \\d+\r\n\r\n")) {
      try {
        messages.add(JSON.readTree(body));
      } catch (JsonProcessingException _) {
        // The rest of it has yet to arrive.
      }
    }
    return messages;
  }

  @Override
  public void close() {
    request("disconnect", Map.of());
    running.finish().exits(0);
  }
}
