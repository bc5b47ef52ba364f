package dev.troupe.rojo;

import dev.troupe.files.JsonFile;
import dev.troupe.files.Paths;
import dev.troupe.files.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns files and folders into Instances. A folder's entries are read only when asked for. */
final class DiskReader {
  static final List<String> DEFAULT_PROJECTS =
      List.of("default.project.json", "default.project.jsonc");

  /** The files that stand for their folder, in order of precedence. */
  private static final List<String> INIT_FILES =
      List.of(
          "init.luau",
          "init.lua",
          "init.server.luau",
          "init.server.lua",
          "init.client.luau",
          "init.client.lua",
          "init.plugin.lua",
          "init.plugin.luau",
          "init.csv");

  private static final List<String> META_SUFFIXES = List.of(".meta.json", ".meta.jsonc");

  private final Workspace workspace;
  private final Rules rules;

  DiskReader(Workspace workspace, Rules rules) {
    this.workspace = workspace;
    this.rules = rules;
  }

  /** What is at {@code path}, or null if that is nothing that Rojo takes. */
  @Nullable Blueprint read(String path) {
    if (workspace.isFile(path)) {
      Rules.Match match = rules.match(path);
      return INIT_FILES.contains(Paths.name(path)) ? null : file(path, match.kind(), match.name());
    } else if (!workspace.isFolder(path)) {
      return null;
    }
    for (String project : DEFAULT_PROJECTS) {
      if (workspace.list(path).contains(project)) {
        return file(Paths.join(path, project), FileKind.PROJECT, nameOf(path));
      }
    }
    return folder(path);
  }

  /** The folder as its files describe it, whatever project file it holds. */
  Blueprint folder(String path) {
    Set<String> names = workspace.list(path);
    var item = new Blueprint(nameOf(path), "Folder");
    for (String init : INIT_FILES) {
      if (names.contains(init)) {
        FileKind kind = Rules.NONE.match(init).kind();
        item = plainFile(Paths.join(path, init), kind, item.name);
        applyMeta(item, path, item.name);
        break;
      }
    }
    applyMeta(item, path, "init");
    item.folder = path;
    item.entries = () -> entries(path);
    return item;
  }

  /** A folder's own name, which the root's project path does not give. */
  String nameOf(String folder) {
    var name = workspace.root().resolve(folder).normalize().getFileName();
    return name == null ? "Root" : name.toString();
  }

  private List<Blueprint> entries(String folder) {
    var children = new ArrayList<Blueprint>();
    for (String name : workspace.list(folder)) {
      String path = folder.isEmpty() ? name : folder + "/" + name;
      Blueprint child = rules.isIgnored(path) ? null : read(path);
      if (child != null) {
        children.add(child);
      }
    }
    return children;
  }

  private @Nullable Blueprint file(String path, FileKind kind, String name) {
    return switch (kind) {
      case IGNORE -> null;
      case PROJECT -> ProjectMapper.read(workspace, rules, path, name);
      case JSON_MODEL -> {
        Object json = JsonFile.read(workspace, path);
        Blueprint model = json == null ? null : model(Fields.of(path, "", json));
        if (model != null) {
          model.name = name;
        }
        yield model;
      }
      default -> {
        Blueprint item = plainFile(path, kind, name);
        applyMeta(item, Paths.parent(path), name);
        yield item;
      }
    };
  }

  private Blueprint plainFile(String path, FileKind kind, String name) {
    boolean legacy = rules.legacyScripts();
    var item =
        new Blueprint(
            name,
            switch (kind) {
              case MODULE_SCRIPT, JSON, TOML, YAML -> "ModuleScript";
              case CLIENT_SCRIPT -> legacy ? "LocalScript" : "Script";
              case LEGACY_CLIENT_SCRIPT -> "LocalScript";
              case TEXT -> "StringValue";
              case CSV -> "LocalizationTable";
              case RBXM, RBXMX -> "Model";
              default -> "Script";
            });
    item.file = path;
    item.kind = kind;
    if (kind == FileKind.PLUGIN_SCRIPT) {
      item.properties.put("RunContext", "Plugin");
    } else if (kind == FileKind.RUN_CONTEXT_SERVER_SCRIPT
        || (kind == FileKind.SERVER_SCRIPT && !legacy)) {
      item.properties.put("RunContext", "Server");
    } else if (kind == FileKind.RUN_CONTEXT_CLIENT_SCRIPT
        || (kind == FileKind.CLIENT_SCRIPT && !legacy)) {
      item.properties.put("RunContext", "Client");
    }
    return item;
  }

  private void applyMeta(Blueprint item, String folder, String name) {
    for (String suffix : META_SUFFIXES) {
      if (workspace.list(folder).contains(name + suffix)) {
        Fields meta = Fields.read(workspace, Paths.join(folder, name + suffix));
        String className = name.equals("init") ? meta.text("className") : null;
        if (className != null && !item.isFolder()) {
          throw meta.error("className", "is only for a folder that has no init script");
        } else if (className != null) {
          item.className = className;
        }
        item.keepsUnknown = meta.flag("ignoreUnknownInstances", item.keepsUnknown);
        item.describe(meta.object("properties"), meta.object("attributes"));
      }
    }
  }

  private static Blueprint model(Fields json) {
    String className = json.requiredText(either(json, "ClassName", "className"));
    String name = json.text(either(json, "Name", "name"));
    var item = new Blueprint(name == null ? className : name, className);
    item.describe(json.object(either(json, "Properties", "properties")), json.object("attributes"));
    for (Fields child : json.objects(either(json, "Children", "children"))) {
      item.declared.add(model(child));
    }
    return item;
  }

  private static String either(Fields json, String oldKey, String key) {
    return json.members().containsKey(oldKey) ? oldKey : key;
  }
}
