package dev.troupe.rojo;

import dev.troupe.files.Paths;
import dev.troupe.files.Submodules;
import dev.troupe.files.Workspace;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Explains a child that is not in the tree because something has yet to be installed or built. */
public final class Absences {
  private Absences() {}

  /** A sentence with no full stop, or null if nothing suggests that the child should be there. */
  public static @Nullable String explain(Workspace workspace, RojoNode parent, String name) {
    String path = parent.missingPath(name);
    if (path != null) {
      return "the Rojo project maps " + path + ", which does not exist; " + remedy(workspace, path);
    }
    String folder = parent.folder();
    if (folder != null && parent.children().isEmpty() && isInSubmodule(workspace, folder)) {
      return folder + " is empty; " + remedy(workspace, folder);
    } else if (!workspace.isFile("wally.toml")) {
      return null;
    }
    var dependency = Pattern.compile("(?m)^\\s*[\"']?" + Pattern.quote(name) + "[\"']?\\s*=");
    if (Packages.WALLY_FOLDERS.contains(name) && !workspace.isFolder(name)) {
      return "the Wally packages are not installed; run `wally install`";
    } else if (dependency.matcher(workspace.read("wally.toml").text()).find()) {
      return Packages.WALLY_FOLDERS.stream()
              .anyMatch(packages -> hasStub(workspace, packages, name))
          ? "the Wally package %s is installed, but the Rojo project does not put it here; name one that does with [place] rojo"
              .formatted(name)
          : "the Wally package " + name + " is not installed; run `wally install`";
    } else if (parent.path().stream().anyMatch(node -> node.name().equals("_Index"))
        || name.equals("_Index")) {
      return "the Wally packages are incomplete; run `wally install`";
    }
    return null;
  }

  private static boolean hasStub(Workspace workspace, String packages, String name) {
    return workspace.isFile(packages + "/" + name + ".lua")
        || workspace.isFile(packages + "/" + name + ".luau");
  }

  private static String remedy(Workspace workspace, String path) {
    List<String> names = List.of(path.split("/"));
    if (isInSubmodule(workspace, path)) {
      return "run `git submodule update --init --recursive`";
    } else if (names.contains("node_modules")) {
      return "run `npm install`";
    } else if (names.stream().anyMatch(name -> name.endsWith("_packages"))) {
      return "run `pesde install`";
    } else if (names.stream().anyMatch(Packages.WALLY_FOLDERS::contains)) {
      return "run `wally install`";
    }
    return "install or build it first";
  }

  private static boolean isInSubmodule(Workspace workspace, String path) {
    return Submodules.of(workspace).stream().anyMatch(folder -> Paths.isWithin(path, folder));
  }
}
