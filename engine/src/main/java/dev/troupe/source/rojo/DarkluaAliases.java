package dev.troupe.source.rojo;

import dev.troupe.project.files.JsonFile;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The aliases that a project declares only to darklua, which rewrites its requires for Roblox. */
final class DarkluaAliases {
  private static final List<String> FILES = List.of(".darklua.json", ".darklua.json5");

  private DarkluaAliases() {}

  /** The project path that {@code alias}, with its {@code @}, stands for. */
  static @Nullable String find(Workspace workspace, String alias) {
    for (String file : FILES) {
      String written =
          workspace.isFile(file) ? search(JsonFile.read(workspace, file), alias) : null;
      if (written != null) {
        return Paths.written(workspace.root(), "", written);
      }
    }
    return null;
  }

  /** Bundling and several rules each have a require mode, with {@code sources} of its own. */
  private static @Nullable String search(@Nullable Object json, String alias) {
    Map<String, Object> members = JsonFile.members(json);
    if (JsonFile.members(members.get("sources")).get(alias) instanceof String path) {
      return path;
    }
    for (Object inner : json instanceof List<?> items ? items : members.values()) {
      String path = search(inner, alias);
      if (path != null) {
        return path;
      }
    }
    return null;
  }
}
