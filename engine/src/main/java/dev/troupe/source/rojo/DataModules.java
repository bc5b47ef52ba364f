package dev.troupe.source.rojo;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.JsonFile;
import dev.troupe.project.files.Workspace;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/** The values of the ModuleScripts that Rojo makes of JSON, TOML and YAML files. */
public final class DataModules {
  /** YAML's aliases let a short file spell an enormous value. */
  private static final int MAX_VALUES = 5_000_000;

  private final String path;
  private int values;

  private DataModules(String path) {
    this.path = path;
  }

  /** The kind of data that a file of this name holds, if darklua could require it. */
  public static @Nullable FileKind kindOf(String path) {
    return switch (path.substring(path.lastIndexOf('.') + 1)) {
      case "json", "jsonc", "json5" -> FileKind.JSON;
      case "toml" -> FileKind.TOML;
      case "yml", "yaml" -> FileKind.YAML;
      case "txt" -> FileKind.TEXT;
      default -> null;
    };
  }

  /** Maps, lists, strings, numbers and booleans. Throws a {@link ToolError} for a bad file. */
  public static @Nullable Object read(Workspace workspace, String path, FileKind kind) {
    if (kind == FileKind.JSON) {
      return JsonFile.read(workspace, path);
    } else if (kind == FileKind.TEXT) {
      return workspace.read(path).text();
    }
    var reader = new DataModules(path);
    String text = workspace.read(path).text();
    try {
      return reader.plain(kind == FileKind.TOML ? reader.toml(text) : reader.yaml(text), 0);
    } catch (StackOverflowError _) {
      throw reader.tooLarge();
    }
  }

  private Object toml(String text) {
    var parsed = Toml.parse(text);
    if (parsed.hasErrors()) {
      var error = parsed.errors().getFirst();
      throw new ToolError(
          "%s:%d is not valid TOML: %s"
              .formatted(path, error.position().line(), error.getMessage()));
    }
    return parsed;
  }

  private @Nullable Object yaml(String text) {
    var settings = LoadSettings.builder().setLabel(path).setSchema(new CoreSchema()).build();
    try {
      return new Load(settings).loadFromString(text);
    } catch (YamlEngineException e) {
      throw new ToolError(
          path + " is not valid YAML: " + String.valueOf(e.getMessage()).strip(), e);
    }
  }

  private @Nullable Object plain(@Nullable Object value, int depth) {
    if (depth > JsonFile.MAX_DEPTH || ++values > MAX_VALUES) {
      throw tooLarge();
    }
    return switch (value) {
      case null -> null;
      case TomlTable table -> plain(table.toMap(), depth);
      case TomlArray array -> plain(array.toList(), depth);
      case Map<?, ?> map -> {
        var members = new LinkedHashMap<Object, Object>();
        map.forEach(
            (key, member) -> {
              Object plainKey = plain(key, depth + 1);
              Object plainMember = plain(member, depth + 1);
              if (plainKey != null && plainMember != null) {
                members.put(plainKey, plainMember);
              }
            });
        yield members;
      }
      case List<?> list -> {
        var items = new ArrayList<@Nullable Object>();
        list.forEach(item -> items.add(plain(item, depth + 1)));
        yield items;
      }
      case Number number -> number.doubleValue();
      case Boolean flag -> flag;
      case OffsetDateTime time -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
      case LocalDateTime time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
      case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      default -> value.toString();
    };
  }

  private ToolError tooLarge() {
    return new ToolError(
        "%s passes the limit for a data module, which is %d levels and %d values"
            .formatted(path, JsonFile.MAX_DEPTH, MAX_VALUES));
  }
}
