package dev.troupe.project.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.troupe.input.ToolError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON as people write it, with comments and trailing commas, as plain maps, lists and scalars. */
public final class JsonFile {
  public static final int MAX_DEPTH = 64;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .build();

  private JsonFile() {}

  /**
   * The file's value, in which every number is a double. A file with no value gives null.
   *
   * @throws ToolError if the file cannot be read or is not JSON
   */
  public static @Nullable Object read(Workspace workspace, String path) {
    return parse(path, workspace.read(path).bytes());
  }

  /** As {@link #read}, for JSON that errors call {@code path}. */
  public static @Nullable Object parse(String path, byte[] json) {
    try (var parser = FACTORY.createParser(json)) {
      Object value = parser.nextToken() == null ? null : value(parser);
      if (parser.nextToken() != null) {
        throw new ToolError(
            "%s:%d is not valid JSON: there is more after the value"
                .formatted(path, parser.currentLocation().getLineNr()));
      }
      return value;
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      String reason =
          e.getOriginalMessage().replaceFirst(" \\(start marker.*|, from `.*`|: enable `.*", "");
      throw new ToolError(path + line + " is not valid JSON: " + reason, e);
    } catch (IOException e) {
      throw ToolError.cannot("read " + path, e);
    }
  }

  /** The members of {@code value}, or none if it is not an object. */
  @SuppressWarnings("unchecked")
  public static Map<String, Object> members(@Nullable Object value) {
    return value instanceof Map<?, ?> map ? (Map<String, Object>) map : Map.of();
  }

  private static @Nullable Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        var members = new LinkedHashMap<String, Object>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String name = parser.currentName();
          parser.nextToken();
          Object member = value(parser);
          if (member != null) {
            members.put(name, member);
          }
        }
        yield members;
      }
      case START_ARRAY -> {
        var items = new ArrayList<@Nullable Object>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(parser));
        }
        yield items;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> parser.getText();
    };
  }
}
