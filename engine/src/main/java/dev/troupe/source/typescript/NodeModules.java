package dev.troupe.source.typescript;

import dev.troupe.project.files.Workspace;
import org.jspecify.annotations.Nullable;

/** Finds installed packages as Node does. */
public final class NodeModules {
  private NodeModules() {}

  /**
   * The project path of a file in the nearest {@code node_modules} that has it, at or above the
   * root.
   */
  public static @Nullable String find(Workspace workspace, String file) {
    for (int up = 0; up <= workspace.root().getNameCount(); up++) {
      String path = "../".repeat(up) + "node_modules/" + file;
      if (workspace.isFile(path)) {
        return path;
      }
    }
    return null;
  }
}
