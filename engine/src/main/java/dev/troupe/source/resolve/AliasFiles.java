package dev.troupe.source.resolve;

import dev.troupe.input.ToolError;
import dev.troupe.luau.LuauException;
import dev.troupe.project.files.JsonFile;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The aliases that each folder's {@code .luaurc} or {@code .config.luau} defines. */
public final class AliasFiles {
  public static final String JSON = ".luaurc";
  public static final String LUAU = ".config.luau";

  private final Workspace workspace;
  private final Map<String, Map<String, String>> byFolder = new ConcurrentHashMap<>();

  /** An alias's value as written, and the folder that it is relative to. */
  record Alias(String folder, String value) {}

  AliasFiles(Workspace workspace) {
    this.workspace = workspace;
  }

  /**
   * The nearest definition from {@code start} upwards. Tells {@code consulted} of each file tried.
   */
  @Nullable Alias find(String start, String name, Consumer<String> consulted) {
    String folder = start;
    for (Path at = workspace.root().resolve(start).normalize(); at != null; at = at.getParent()) {
      consulted.accept(Paths.join(folder, JSON));
      consulted.accept(Paths.join(folder, LUAU));
      String value =
          byFolder.computeIfAbsent(folder, this::read).get(name.toLowerCase(Locale.ROOT));
      if (value != null) {
        return new Alias(folder, value);
      }
      folder = Paths.join(folder, "..");
    }
    return null;
  }

  /** One folder's own aliases, as written. Throws {@link Unresolved} if its file is not valid. */
  public static Map<String, String> definedIn(Workspace workspace, String folder) {
    return new AliasFiles(workspace).read(folder);
  }

  private Map<String, String> read(String folder) {
    String json = Paths.join(folder, JSON);
    String luau = Paths.join(folder, LUAU);
    if (workspace.isFile(json) && workspace.isFile(luau)) {
      throw new Unresolved(
          "both "
              + json
              + " and "
              + luau
              + " exist, and a folder may have only one; delete the other");
    }
    var aliases = new HashMap<String, String>();
    BiConsumer<String, String> define =
        (name, value) -> aliases.put(name.toLowerCase(Locale.ROOT), value);
    if (workspace.isFile(json)) {
      readJson(json, define);
    } else if (workspace.isFile(luau)) {
      readLuau(luau, define);
    }
    return aliases;
  }

  private void readJson(String path, BiConsumer<String, String> define) {
    try {
      JsonFile.members(JsonFile.members(JsonFile.read(workspace, path)).get("aliases"))
          .forEach(
              (name, value) -> {
                if (value instanceof String target) {
                  define.accept(name, target);
                }
              });
    } catch (ToolError e) {
      throw new Unresolved(String.valueOf(e.getMessage()));
    }
  }

  private void readLuau(String path, BiConsumer<String, String> define) {
    try {
      ConfigScript.aliases(path, workspace.read(path))
          .forEach((name, value) -> define.accept(name.toString(), value.toString()));
    } catch (LuauException e) {
      throw new Unresolved(path + " failed: " + e.getMessage());
    }
  }
}
