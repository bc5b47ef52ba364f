package dev.troupe.source.rojo;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a file becomes. These are the values of a sync rule's {@code use}, in camel case. */
public enum FileKind {
  MODULE_SCRIPT,
  SERVER_SCRIPT,
  CLIENT_SCRIPT,
  PLUGIN_SCRIPT,
  LEGACY_SERVER_SCRIPT,
  LEGACY_CLIENT_SCRIPT,
  RUN_CONTEXT_SERVER_SCRIPT,
  RUN_CONTEXT_CLIENT_SCRIPT,
  JSON,
  TOML,
  YAML,
  TEXT,
  CSV,
  JSON_MODEL,
  RBXM,
  RBXMX,
  PROJECT,
  IGNORE;

  /** Rojo's own rules, of which the first that ends a file's name applies. */
  static final List<Map.Entry<String, FileKind>> BY_SUFFIX =
      List.of(
          Map.entry(".server.lua", SERVER_SCRIPT),
          Map.entry(".server.luau", SERVER_SCRIPT),
          Map.entry(".client.lua", CLIENT_SCRIPT),
          Map.entry(".client.luau", CLIENT_SCRIPT),
          Map.entry(".plugin.lua", PLUGIN_SCRIPT),
          Map.entry(".plugin.luau", PLUGIN_SCRIPT),
          Map.entry(".lua", MODULE_SCRIPT),
          Map.entry(".luau", MODULE_SCRIPT),
          Map.entry(".project.json", PROJECT),
          Map.entry(".project.jsonc", PROJECT),
          Map.entry(".model.json", JSON_MODEL),
          Map.entry(".model.jsonc", JSON_MODEL),
          Map.entry(".meta.json", IGNORE),
          Map.entry(".meta.jsonc", IGNORE),
          Map.entry(".json", JSON),
          Map.entry(".jsonc", JSON),
          Map.entry(".toml", TOML),
          Map.entry(".csv", CSV),
          Map.entry(".txt", TEXT),
          Map.entry(".rbxmx", RBXMX),
          Map.entry(".rbxm", RBXM),
          Map.entry(".yml", YAML),
          Map.entry(".yaml", YAML));

  /** Rojo's rule for a file of this name. */
  static Map.@Nullable Entry<String, FileKind> usualFor(String name) {
    for (var rule : BY_SUFFIX) {
      if (name.endsWith(rule.getKey())) {
        return rule;
      }
    }
    return null;
  }

  /** Whether the file is Luau source. */
  public boolean isScript() {
    return compareTo(RUN_CONTEXT_CLIENT_SCRIPT) <= 0;
  }

  /** Whether the file is a ModuleScript that returns its data. */
  public boolean isData() {
    return this == JSON || this == TOML || this == YAML;
  }
}
