package dev.troupe.farm.api;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.exc.StreamReadException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.troupe.model.block.Event;
import dev.troupe.model.result.Words;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Records as JSON. A member of a sealed type carries its own name as {@code kind}. */
public final class ApiJson {
  /** Tags the members of a sealed type. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
  public interface Tagged {}

  /** The largest message, whether a request, an update or a node's report. */
  public static final int MAX_BYTES = 64 << 20;

  private static final int MAX_QUOTED = 200;

  private static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(MAX_BYTES).build())
                  .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                  .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
                  .build())
          .addMixIn(Event.class, Tagged.class)
          .registerSubtypes(Event.class.getPermittedSubclasses())
          .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private ApiJson() {}

  public static byte[] write(Object message) {
    try {
      return MAPPER.writeValueAsBytes(message);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Throws a {@link Refusal} if the bytes are not such a message. */
  public static <T> T read(byte[] bytes, Class<T> type) {
    String reason = "it is null";
    try {
      T message = MAPPER.readValue(bytes, type);
      if (message != null) {
        return message;
      }
    } catch (IOException e) {
      if (e.getCause() instanceof Refusal refusal) {
        throw refusal;
      }
      reason = explain(e);
    }
    throw new Refusal(
        Refusal.MALFORMED, "this is not a valid " + type.getSimpleName() + ": " + reason);
  }

  /** Jackson's own words name Java's classes, which mean nothing to whoever sent the message. */
  private static String explain(IOException failure) {
    Throwable cause = failure.getCause() instanceof IOException inner ? inner : failure;
    return switch (cause) {
      case StreamConstraintsException _ -> "it is nested too deeply, or a value is too long";
      case UnrecognizedPropertyException e -> placeOf(e) + " is not a known field";
      case ValueInstantiationException e when e.getType().isRecordType() ->
          placeOf(e)
              + " has a missing, null or invalid value; its fields are "
              + Arrays.stream(e.getType().getRawClass().getRecordComponents())
                  .map(RecordComponent::getName)
                  .collect(Collectors.joining(", "));
      case JsonMappingException e -> placeOf(e) + " is not of the right type";
      case StreamReadException e when e.getLocation() != null ->
          "its JSON is malformed near byte " + e.getLocation().getByteOffset();
      default -> "it is not JSON";
    };
  }

  private static String placeOf(JsonMappingException failure) {
    String path =
        failure.getPath().stream()
            .map(step -> step.getIndex() >= 0 ? "" + step.getIndex() : step.getFieldName())
            .collect(Collectors.joining("."));
    return path.isEmpty() ? "it" : "`" + Words.line(path, MAX_QUOTED) + "`";
  }
}
