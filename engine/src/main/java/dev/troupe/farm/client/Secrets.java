package dev.troupe.farm.client;

import dev.troupe.cluster.FarmFolder;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.Set;

/** The files that stay at home unless a suite's {@code inputs} spell them out. */
final class Secrets {
  private static final Set<String> KEY_FILES = Set.of(FarmFolder.FARM, FarmFolder.NODE);

  private Secrets() {}

  static boolean mayBeIn(Workspace workspace, String path) {
    return isHidden(path) || isAFarmsOwn(workspace, path);
  }

  /** Package managers keep packages in hidden folders, and no secrets. */
  private static boolean isHidden(String path) {
    for (String name : path.split("/")) {
      if (name.startsWith(".")
          ? !name.equals("..")
          : name.matches("node_modules|\\w*_packages|\\w*Packages")) {
        return name.startsWith(".");
      }
    }
    return false;
  }

  /** A game may have a farm.toml of its own, so the name alone says nothing. */
  static boolean isAFarmsOwn(Workspace workspace, String path) {
    String name = Paths.name(path);
    return KEY_FILES.contains(name)
        ? workspace.isFile(path) && workspace.read(path).text().contains("PRIVATE KEY")
        : name.startsWith(FarmFolder.TOKEN)
            && workspace.isFile(Paths.join(path, "../" + FarmFolder.AUTHORITY));
  }
}
