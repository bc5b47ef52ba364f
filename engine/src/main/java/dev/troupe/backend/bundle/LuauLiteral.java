package dev.troupe.backend.bundle;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes maps, collections, strings, numbers and booleans as a Luau expression on one line. */
final class LuauLiteral {
  private LuauLiteral() {}

  static String of(@Nullable Object value) {
    var text = new StringBuilder();
    write(value, text);
    return text.toString();
  }

  private static void write(@Nullable Object value, StringBuilder text) {
    switch (value) {
      case null -> text.append("nil");
      case Boolean flag -> text.append(flag);
      case Number number -> text.append(numeral(number.doubleValue()));
      case Map<?, ?> fields -> {
        text.append('{');
        fields.forEach(
            (key, field) -> {
              write(key, text.append('['));
              write(field, text.append("]="));
              text.append(',');
            });
        text.append('}');
      }
      case Collection<?> items -> {
        text.append('{');
        for (Object item : items) {
          write(item, text);
          text.append(',');
        }
        text.append('}');
      }
      default -> quote(value.toString(), text);
    }
  }

  private static String numeral(double number) {
    return Double.isFinite(number) ? Double.toString(number) : (int) Math.signum(number) + "/0";
  }

  private static void quote(String value, StringBuilder text) {
    text.append('"');
    for (int i = 0; i < value.length(); i++) {
      char unit = value.charAt(i);
      if (unit < ' ' || unit == '"' || unit == '\\') {
        text.append(unit < 10 ? "\\00" : "\\0").append((int) unit);
      } else {
        text.append(unit);
      }
    }
    text.append('"');
  }
}
