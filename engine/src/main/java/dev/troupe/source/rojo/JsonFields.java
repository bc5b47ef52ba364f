package dev.troupe.source.rojo;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.JsonFile;
import dev.troupe.project.files.Workspace;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object in one of Rojo's files. A member of the wrong type is a {@link ToolError}.
 *
 * @param place the keys that lead to the object, for messages
 */
record JsonFields(String file, String place, Map<String, Object> members) {
  static JsonFields read(Workspace workspace, String file) {
    return of(file, "", JsonFile.read(workspace, file));
  }

  static JsonFields of(String file, String place, @Nullable Object value) {
    if (!(value instanceof Map)) {
      throw invalid(file, place.isEmpty() ? "the file" : place, "must be a JSON object");
    }
    return new JsonFields(file, place, JsonFile.members(value));
  }

  @Nullable String text(String key) {
    return typed(key, String.class, "a string");
  }

  String requiredText(String key) {
    String text = text(key);
    if (text == null) {
      throw error(key, "is missing");
    }
    return text;
  }

  boolean flag(String key, boolean usual) {
    Boolean flag = typed(key, Boolean.class, "true or false");
    return flag == null ? usual : flag;
  }

  /** An absent object is empty. */
  JsonFields object(String key) {
    return of(file, placeOf(key), members.getOrDefault(key, Map.of()));
  }

  List<JsonFields> objects(String key) {
    return list(key).stream().map(item -> of(file, placeOf(key) + "[]", item)).toList();
  }

  List<String> texts(String key) {
    if (!list(key).stream().allMatch(String.class::isInstance)) {
      throw error(key, "must be a list of strings");
    }
    return list(key).stream().map(String.class::cast).toList();
  }

  ToolError error(String key, String problem) {
    return invalid(file, placeOf(key), problem);
  }

  private List<?> list(String key) {
    List<?> items = typed(key, List.class, "a list");
    return items == null ? List.of() : items;
  }

  private <T> @Nullable T typed(String key, Class<T> type, String wanted) {
    Object value = members.get(key);
    if (value != null && !type.isInstance(value)) {
      throw error(key, "must be " + wanted);
    }
    return type.cast(value);
  }

  private String placeOf(String key) {
    return place.isEmpty() ? key : place + "." + key;
  }

  private static ToolError invalid(String file, String place, String problem) {
    return new ToolError(file + " is not valid for Rojo: " + place + " " + problem);
  }
}
