package dev.troupe.farm.client;

import dev.troupe.farm.api.Manifest;
import dev.troupe.input.ToolError;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.HashSet;
import java.util.Set;

/**
 * The files and folders that {@code inputs} match. A spec reads them as they are, so unlike a
 * search for specs this follows links, enters package folders and keeps empty ones.
 */
final class Inputs {
  private static final int MAX_DEPTH = 64;

  private final Workspace workspace;
  private final Set<String> files = new HashSet<>();
  private final Set<String> folders = new HashSet<>();

  Inputs(Workspace workspace) {
    this.workspace = workspace;
  }

  Set<String> files() {
    return files;
  }

  Set<String> folders() {
    return folders;
  }

  void add(Suite suite, Globs globs) {
    for (String pattern : globs.patterns()) {
      Globs glob = Globs.of(pattern);
      String anchor = glob.anchors().getFirst();
      if (workspace.isFile(Paths.join("", pattern))) {
        files.add(Paths.join("", pattern));
      } else if (!walk(anchor, glob, 0)
          && !(pattern.endsWith("/**") && workspace.isFolder(anchor))) {
        throw new ToolError(
            "the input \""
                + pattern
                + "\" of suite \""
                + suite.name()
                + "\" matches nothing that can be sent; correct or remove it");
      } else if (!anchor.isEmpty()) {
        folders.add(anchor);
      }
    }
  }

  /** Returns whether anything below {@code folder} matches. */
  private boolean walk(String folder, Globs glob, int depth) {
    if (depth > MAX_DEPTH) {
      throw new ToolError(
          "the inputs below "
              + glob.anchors().getFirst()
              + " nest too deeply; is there a circle of links?");
    }
    boolean found = false;
    for (String name : workspace.list(folder)) {
      String path = Paths.join(folder, name);
      if (name.startsWith(".")) {
        continue;
      } else if (glob.matches(path) && !Secrets.isAFarmsOwn(workspace, path)) {
        (workspace.isFile(path) ? files : folders).add(path);
        Manifest.requireWithinLimits(files.size() + folders.size(), 0);
        found = true;
      }
      String pattern = glob.patterns().getFirst();
      if (workspace.isFolder(path)
          && (pattern.contains("**")
              || Paths.join("", pattern).split("/").length > path.split("/").length)) {
        found |= walk(path, glob, depth + 1);
      }
    }
    return found;
  }
}
