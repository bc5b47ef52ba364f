package dev.troupe.input;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/**
 * One table of a TOML file. A value of the wrong kind is an error that names the file, line and
 * key. The section remembers which keys were asked for, so the others can be reported as unknown.
 */
public final class TomlSection {
  private final String file;
  private final String prefix;
  private final int line;
  private final @Nullable TomlTable table;
  private final Set<String> asked = new LinkedHashSet<>();
  private final Map<String, TomlSection> children = new LinkedHashMap<>();

  private TomlSection(String file, String prefix, int line, @Nullable TomlTable table) {
    this.file = file;
    this.prefix = prefix;
    this.line = line;
    this.table = table;
  }

  /** A file with nothing in it. */
  public static TomlSection empty() {
    return new TomlSection("", "", 1, null);
  }

  /** Parses {@code text}, which messages call {@code file}. */
  public static TomlSection parse(String file, String text) {
    TomlParseResult result = Toml.parse(text);
    if (result.hasErrors()) {
      var error = result.errors().getFirst();
      throw new ToolError(
          file + ":" + error.position().line() + ": this is not valid TOML: " + error.getMessage());
    }
    return new TomlSection(file, "", 1, result);
  }

  /** The keys that are present, in file order. */
  public List<String> keys() {
    return table == null ? List.of() : List.copyOf(table.keySet());
  }

  public boolean has(String key) {
    return value(key) != null;
  }

  /** The table under {@code key}, which is empty if absent. */
  public TomlSection section(String key) {
    TomlTable inner = typed(key, TomlTable.class, "a table");
    return children.computeIfAbsent(
        key, _ -> new TomlSection(file, prefix + key + ".", lineOf(key), inner));
  }

  public Optional<String> text(String key) {
    return Optional.ofNullable(typed(key, String.class, "a string in quotes"));
  }

  public Optional<Boolean> flag(String key) {
    return Optional.ofNullable(typed(key, Boolean.class, "true or false"));
  }

  public Optional<Double> number(String key) {
    Number value = typed(key, Number.class, "a number");
    if (value != null && !Double.isFinite(value.doubleValue())) {
      throw error(key, "must be a finite number");
    }
    return Optional.ofNullable(value).map(Number::doubleValue);
  }

  public Optional<Long> whole(String key, long least, long most) {
    Long value = typed(key, Long.class, "a whole number");
    if (value != null && (value < least || value > most)) {
      throw error(key, "must be from " + least + " to " + most + ", but is " + value);
    }
    return Optional.ofNullable(value);
  }

  /** A string or a whole number, as text. */
  public Optional<String> identifier(String key) {
    return value(key) instanceof Long number ? Optional.of(number.toString()) : text(key);
  }

  public <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
    return text(key).map(word -> checked(key, () -> Spelling.choose(key, word, type)));
  }

  public Optional<List<String>> texts(String key) {
    return Optional.ofNullable(value(key))
        .map(value -> strings(key, value, "a list of strings, such as [\"a\", \"b\"]"));
  }

  public List<List<String>> textLists(String key) {
    String wanted = "a list of lists of strings, such as [[\"a\", \"b\"]]";
    TomlArray lists = typed(key, TomlArray.class, wanted);
    return lists == null
        ? List.of()
        : lists.toList().stream().map(list -> strings(key, list, wanted)).toList();
  }

  /** Runs {@code check}, and places any error it throws at {@code key}. */
  public <T> T checked(String key, Supplier<T> check) {
    try {
      return check.get();
    } catch (ToolError e) {
      throw new ToolError(place(key) + ": " + e.getMessage(), e);
    }
  }

  /** An error that reads "FILE:LINE: KEY {@code complaint}". */
  public ToolError error(String key, String complaint) {
    return new ToolError(place(key) + " " + complaint);
  }

  /** Reads as "FILE:LINE: KEY". */
  public String place(String key) {
    return file + ":" + lineOf(key) + ": " + prefix + key;
  }

  /** A message for each key, here or in a section taken from here, that nothing has asked for. */
  public List<String> unknownKeys() {
    var messages = new ArrayList<String>();
    for (String key : keys()) {
      if (!asked.contains(key)) {
        messages.add(place(key) + " is not a known key" + Spelling.hint(key, asked));
      }
    }
    children.values().forEach(child -> messages.addAll(child.unknownKeys()));
    return messages;
  }

  /**
   * The text {@code ; is "x" on line 2 a misspelling of it?} if a key that is present looks like
   * {@code missing}.
   */
  public String misspelling(String missing) {
    return keys().stream()
        .filter(key -> !asked.contains(key) && !Spelling.hint(key, List.of(missing)).isEmpty())
        .findFirst()
        .map(key -> "; is \"" + key + "\" on line " + lineOf(key) + " a misspelling of it?")
        .orElse("");
  }

  /** The whole table as maps, lists, strings, doubles and booleans. A date becomes its text. */
  public Map<String, Object> data() {
    var members = new LinkedHashMap<String, Object>();
    keys().forEach(key -> members.put(key, plain(requireNonNull(value(key)))));
    return members;
  }

  private Object plain(Object value) {
    return switch (value) {
      case TomlTable inner -> new TomlSection(file, prefix, line, inner).data();
      case TomlArray array -> array.toList().stream().map(this::plain).toList();
      case Number number -> number.doubleValue();
      case Boolean flag -> flag;
      default -> value.toString();
    };
  }

  private List<String> strings(String key, Object value, String wanted) {
    if (value instanceof TomlArray array
        && array.toList().stream().allMatch(String.class::isInstance)) {
      return array.toList().stream().map(String.class::cast).toList();
    }
    throw error(key, "must be " + wanted);
  }

  private int lineOf(String key) {
    var position = table == null ? null : table.inputPositionOf(List.of(key));
    return position == null ? line : position.line();
  }

  private @Nullable Object value(String key) {
    asked.add(key);
    return table == null ? null : table.get(List.of(key));
  }

  private <T> @Nullable T typed(String key, Class<T> type, String wanted) {
    Object value = value(key);
    if (value != null && !type.isInstance(value)) {
      throw error(key, "must be " + wanted);
    }
    return type.cast(value);
  }
}
