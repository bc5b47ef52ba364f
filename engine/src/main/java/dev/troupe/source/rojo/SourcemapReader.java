package dev.troupe.source.rojo;

import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;

/** Turns a {@code sourcemap.json}, which sync tools write for luau-lsp, into Instances. */
final class SourcemapReader {
  static final String FILE = "sourcemap.json";

  private SourcemapReader() {}

  static InstanceDraft read(Workspace workspace, String file) {
    return node(workspace, JsonFields.read(workspace, file));
  }

  private static InstanceDraft node(Workspace workspace, JsonFields json) {
    var item = new InstanceDraft(json.requiredText("name"), json.requiredText("className"));
    for (String written : json.texts("filePaths")) {
      String path = Paths.written(workspace.root(), Paths.parent(json.file()), written);
      FileKind kind = SyncRules.NONE.match(path).kind();
      if (kind.isScript() || kind.isData() || kind == FileKind.TEXT) {
        item.file = path;
        item.kind = kind;
        item.folder = Paths.isNamedInit(path) ? Paths.parent(path) : null;
      }
    }
    for (JsonFields inner : json.objects("children")) {
      InstanceDraft child = node(workspace, inner);
      // A sourcemap is often older than the files, so a deleted one is left out.
      if (child.file == null || workspace.isFile(child.file)) {
        item.declared.add(child);
      }
      // Knowing its folder gives a place to a spec that is newer than the sourcemap.
      String path = child.folder != null ? child.folder : child.file;
      if (item.file == null && path != null && Paths.name(Paths.parent(path)).equals(item.name)) {
        item.folder = Paths.parent(path);
      }
    }
    return item;
  }
}
