package dev.troupe.backend.harness;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of one message from Luau, where a trailing nil may be missing. */
public record Values(List<? extends @Nullable Object> items) {
  public @Nullable Object at(int index) {
    return index < items.size() ? items.get(index) : null;
  }

  public String text(int index) {
    return String.valueOf(at(index));
  }

  public @Nullable String optionalText(int index) {
    return textOf(at(index));
  }

  public double number(int index) {
    return at(index) instanceof Number number && Double.isFinite(number.doubleValue())
        ? number.doubleValue()
        : 0;
  }

  public int whole(int index) {
    return (int) number(index);
  }

  /** A list of whole numbers. */
  public int[] wholes(int index) {
    var list = new Values(at(index) instanceof List<?> numbers ? numbers : List.of());
    var wholes = new int[list.items.size()];
    for (int i = 0; i < wholes.length; i++) {
      wholes[i] = list.whole(i);
    }
    return wholes;
  }

  public List<String> texts(int index) {
    return at(index) instanceof List<?> list
        ? list.stream().map(String::valueOf).toList()
        : List.of();
  }

  public boolean flag(int index) {
    return Boolean.TRUE.equals(at(index));
  }

  /** A table with string keys. An empty one arrives as a list. */
  @SuppressWarnings("unchecked")
  public Map<String, Object> table(int index) {
    return at(index) instanceof Map<?, ?> map ? (Map<String, Object>) map : Map.of();
  }

  static @Nullable String textOf(@Nullable Object value) {
    return value == null ? null : value.toString();
  }
}
