package dev.troupe.framework.lunit;

import dev.troupe.input.Spelling;
import dev.troupe.input.ToolError;
import dev.troupe.project.files.JsonFile;
import dev.troupe.project.files.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code lunit.*} values of {@code .vscode/settings.json}, over defaults with flat keys. */
final class SettingsFile {
  static final String PATH = ".vscode/settings.json";
  private static final String PREFIX = "lunit.";

  private final Map<?, ?> written;
  private final Map<String, ?> defaults;

  private final Set<String> asked = new HashSet<>();
  private final List<String> warnings = new ArrayList<>();

  SettingsFile(Workspace workspace, Map<String, ?> defaults) {
    this.defaults = defaults;

    written = workspace.isFile(PATH) ? parse(workspace) : Map.of();
  }

  /** The text of a setting. A blank one is as good as none. */
  String text(String key, String usual) {
    String text = typed(key, String.class, "a string", usual).strip();
    return text.isEmpty() ? usual : text;
  }

  boolean has(String key) {
    return valueOf(key) != null;
  }

  boolean flag(String key, boolean usual) {
    return typed(key, Boolean.class, "true or false", usual);
  }

  double number(String key, double usual, double least, double most) {
    double number = typed(key, Number.class, "a number", usual).doubleValue();
    if (number < least || number > most) {
      throw wrong(key, "a number from %d to %d".formatted((long) least, (long) most));
    }
    return number;
  }

  Duration seconds(String key, double usual) {
    return Duration.ofMillis(Math.round(1000 * number(key, usual, 0, 31_536_000)));
  }

  List<String> texts(String key) {
    return textsOf(key, typed(key, Object.class, "", List.of()), "an array of strings");
  }

  List<List<String>> textLists(String key) {
    String shape = "an array of arrays of strings";
    List<?> lists = typed(key, List.class, shape, List.of());
    return lists.stream().map(list -> textsOf(key, list, shape)).toList();
  }

  Map<String, String> variables(String key) {
    String shape = "an object whose values are strings";
    Map<?, ?> members = typed(key, Map.class, shape, Map.of());
    var variables = new TreeMap<String, String>();
    members.forEach(
        (name, value) -> {
          if (value instanceof Map || value instanceof List) {
            throw wrong(key, shape);
          } else if (value instanceof Double number && number == Math.rint(number)) {
            variables.put(name.toString(), Long.toString(number.longValue()));
          } else if (value != null) {
            variables.put(name.toString(), value.toString());
          }
        });
    return variables;
  }

  /** What was wrong but not fatal. Call it last, since a key that nobody asked for is unknown. */
  List<String> warnings() {
    var all = new ArrayList<>(warnings);
    for (Object member : written.keySet()) {
      String key = member.toString();
      if (key.startsWith(PREFIX)
          && asked.stream().noneMatch(known -> (known + ".").startsWith(key + "."))) {
        all.add(PATH + " has the unknown setting \"" + key + "\"" + Spelling.hint(key, asked));
      }
    }
    return List.copyOf(all);
  }

  static ToolError wrong(String key, String shape) {
    return new ToolError(PREFIX + key + " must be " + shape + "; correct it in " + PATH);
  }

  private Map<?, ?> parse(Workspace workspace) {
    try {
      return JsonFile.members(JsonFile.read(workspace, PATH));
    } catch (ToolError e) {
      warnings.add(e.getMessage() + "; its settings are not used");
      return Map.of();
    }
  }

  private @Nullable Object valueOf(String key) {
    asked.add(PREFIX + key);
    Object own = find(written, PREFIX + key);
    return own != null ? own : find(defaults, PREFIX + key);
  }

  private <T> T typed(String key, Class<T> type, String shape, T usual) {
    Object value = valueOf(key);
    if (value != null && !type.isInstance(value)) {
      throw wrong(key, shape);
    }
    return value == null ? usual : type.cast(value);
  }

  /** A key may be flat, nested or partly both; the flattest spelling wins. */
  private static @Nullable Object find(Map<?, ?> members, String key) {
    Object value = members.get(key);
    for (int dot = key.lastIndexOf('.');
        value == null && dot > 0;
        dot = key.lastIndexOf('.', dot - 1)) {
      if (members.get(key.substring(0, dot)) instanceof Map<?, ?> inner) {
        value = find(inner, key.substring(dot + 1));
      }
    }
    return value;
  }

  private static List<String> textsOf(String key, @Nullable Object value, String shape) {
    if (!(value instanceof List<?> items) || !items.stream().allMatch(String.class::isInstance)) {
      throw wrong(key, shape);
    }
    return items.stream().map(item -> item.toString().strip()).toList();
  }
}
