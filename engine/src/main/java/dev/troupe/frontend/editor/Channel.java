package dev.troupe.frontend.editor;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.troupe.input.ToolError;
import dev.troupe.model.result.Words;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Requests and messages as lines of JSON. */
final class Channel {
  private static final int MAX_REQUEST_CHARS = 16 << 20;
  private static final int BATCH_CHARS = 64 << 10;

  private static final JsonMapper JSON =
      JsonMapper.builder()
          .registerSubtypes(Request.class.getPermittedSubclasses())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
          .build();

  private final Consumer<String> output;
  private final StringBuilder unsent = new StringBuilder();

  Channel(Consumer<String> output) {
    this.output = output;
  }

  /** Gathers characters into lines. Of one that is too long, just enough is kept to refuse it. */
  static IntConsumer lines(Consumer<String> onLine, Runnable onEnd) {
    var line = new StringBuilder();
    return unit -> {
      if (unit >= 0 && unit != '\n') {
        if (line.length() <= MAX_REQUEST_CHARS && !(line.isEmpty() && unit == '\uFEFF')) {
          line.append((char) unit);
        }
        return;
      }
      String whole = line.toString();
      line.setLength(0);
      if (!whole.isBlank()) {
        onLine.accept(whole);
      }
      if (unit < 0) {
        onEnd.run();
      }
    };
  }

  static Request parse(String line) {
    if (line.length() > MAX_REQUEST_CHARS) {
      throw new ToolError("a request is longer than the limit of 16 Mi characters");
    }
    try {
      return Optional.ofNullable(JSON.readValue(line, Request.class))
          .orElseThrow(() -> new ToolError("a request must be a JSON object"));
    } catch (JsonProcessingException e) {
      throw new ToolError(
          "cannot understand the request %s: %s"
              .formatted(Words.line(line, 100), Words.line(e.getOriginalMessage(), 300)),
          e);
    }
  }

  /** Messages wait for {@link #flush}, or until there are enough to be worth a write. */
  void send(Message message) {
    try {
      unsent.append(JSON.writeValueAsString(message)).append('\n');
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
    if (unsent.length() > BATCH_CHARS) {
      flush();
    }
  }

  void flush() {
    if (!unsent.isEmpty()) {
      output.accept(unsent.toString());
      unsent.setLength(0);
    }
  }
}
