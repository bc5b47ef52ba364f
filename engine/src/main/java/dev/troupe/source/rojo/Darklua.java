package dev.troupe.source.rojo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.troupe.project.files.JsonFile;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a project declares only to darklua, which rewrites its code for Roblox. */
public final class Darklua {
  /**
   * The names that its configs are given, such as {@code .darklua.json} and {@code
   * dev.darklua.json}.
   */
  public static final Pattern CONFIG = Pattern.compile("(?i)[^/]*darklua[^/]*\\.json5?");

  /** Of the configs whose values tests should see, the likeliest first. */
  private static final List<Pattern> FOR_TESTS =
      Stream.of("test", "dev", "^\\.?darklua\\.json5?$").map(Pattern::compile).toList();

  private Darklua() {}

  /** Whether a config applies to a file. */
  static boolean processes(Workspace workspace, String file) {
    return !configsAbove(workspace, file).isEmpty();
  }

  /**
   * The project path that {@code alias}, with its {@code @}, stands for in the file {@code from}.
   */
  static @Nullable String alias(Workspace workspace, String from, String alias) {
    for (String config : configsAbove(workspace, from)) {
      // Bundling and several rules each have a require mode of their own.
      for (Map<String, Object> object : objectsIn(JsonFile.read(workspace, config))) {
        for (String key : List.of("sources", "aliases")) {
          Map<String, Object> aliases = JsonFile.members(object.get(key));
          if (aliases.getOrDefault(alias, aliases.get(alias.replaceFirst("^@", "")))
              instanceof String path) {
            return Paths.written(workspace.root(), Paths.parent(config), path);
          }
        }
      }
    }
    return null;
  }

  /** The values of {@code inject_global_value} for a spec. A config for releases gives none. */
  public static Map<String, Object> globals(
      Workspace workspace, String spec, Map<String, String> environment) {
    var globals = new HashMap<String, Object>();
    configsAbove(workspace, spec).stream()
        .filter(config -> rankOf(config) < FOR_TESTS.size())
        .limit(1)
        // A config that cannot inject anything is not needed, so it may be broken.
        .filter(config -> workspace.read(config).text().contains("inject_global_value"))
        .flatMap(config -> objectsIn(JsonFile.read(workspace, config)).stream())
        .filter(rule -> "inject_global_value".equals(rule.get("rule")))
        .forEach(
            rule -> {
              Object value = valueOf(rule, environment);
              if (value != null && rule.get("identifier") instanceof String name) {
                globals.putIfAbsent(name, value);
              }
            });
    return globals;
  }

  private static @Nullable Object valueOf(
      Map<String, Object> rule, Map<String, String> environment) {
    if (rule.get("env") instanceof String name && environment.containsKey(name)) {
      return environment.get(name);
    } else if (rule.get("env_json") instanceof String name && environment.containsKey(name)) {
      return JsonFile.parse(
          "the variable " + name, requireNonNull(environment.get(name)).getBytes(UTF_8));
    }
    return rule.getOrDefault("value", rule.get("default_value"));
  }

  /** The nearest folder's first. */
  private static List<String> configsAbove(Workspace workspace, String file) {
    String folder = Paths.isOutside(file) ? "" : Paths.parent(file);
    String[] configs =
        workspace.derived(
            List.of(Darklua.class, folder),
            String[].class,
            () ->
                Stream.concat(
                        workspace.list(folder).stream()
                            .filter(CONFIG.asMatchPredicate())
                            .map(name -> Paths.join(folder, name))
                            .sorted(Comparator.comparingInt(Darklua::rankOf)),
                        folder.isEmpty()
                            ? Stream.<String>of()
                            : configsAbove(workspace, folder).stream())
                    .toArray(String[]::new));
    return List.of(configs);
  }

  private static int rankOf(String config) {
    String name = Paths.name(config).toLowerCase(Locale.ROOT);
    return (int) FOR_TESTS.stream().takeWhile(sign -> !sign.matcher(name).find()).count();
  }

  private static List<Map<String, Object>> objectsIn(@Nullable Object json) {
    Map<String, Object> members = JsonFile.members(json);
    var objects = new ArrayList<>(List.of(members));
    for (Object inner : json instanceof List<?> items ? items : members.values()) {
      objects.addAll(objectsIn(inner));
    }
    return objects;
  }
}
