package dev.troupe.source.rojo;

import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.List;

/** Wally's package folders, which a project that is only a model does not map. */
final class Packages {
  static final List<String> WALLY_FOLDERS = List.of("Packages", "DevPackages", "ServerPackages");

  private Packages() {}

  /**
   * Gives a model its Wally packages, which are in {@code folder}: as siblings, where an installed
   * library has them, and in their folders, where a place would.
   */
  static void addBeside(Workspace workspace, String folder, InstanceDraft storage) {
    var disk = new DiskReader(workspace, SyncRules.NONE);
    for (String name : WALLY_FOLDERS) {
      InstanceDraft packages = disk.read(Paths.join(folder, name));
      if (packages == null) {
        continue;
      }
      addUnlessTaken(storage.declared, packages);
      if (name.equals("Packages") && packages.entries != null) {
        packages.entries.get().forEach(entry -> addUnlessTaken(storage.declared, entry));
      }
    }
  }

  private static void addUnlessTaken(List<InstanceDraft> children, InstanceDraft child) {
    if (children.stream().noneMatch(other -> other.name.equals(child.name))) {
      children.add(child);
    }
  }
}
