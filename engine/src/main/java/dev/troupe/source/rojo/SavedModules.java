package dev.troupe.source.rojo;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the ModuleScripts of a tree that exist only inside its model files or its place file. */
public final class SavedModules {
  private static final Globs MODEL_FILES = Globs.of("**/*.rbxm", "**/*.rbxmx");

  private SavedModules() {}

  /** Each as its file's path and then its own, such as {@code src/Kit.rbxm/Kit/Stats}. */
  public static List<String> named(Workspace workspace, RojoTree tree, Pattern name) {
    var found = new ArrayList<String>();
    for (String file : workspace.find(MODEL_FILES)) {
      try {
        if (tree.find(file) != null) {
          Model model = Model.read(workspace, file);
          model.modulesNamed(name).forEach(number -> found.add(file + model.pathOf(number)));
        }
      } catch (ToolError _) {
        // A damaged model fails only the specs that look inside it.
      }
    }
    String placeFile = tree.placeFile();
    if (placeFile != null) {
      Model place = Model.read(workspace, placeFile);
      for (int number : place.modulesNamed(name)) {
        RojoNode node = tree.savedAs(number);
        if (node != null && node.file() == null) {
          found.add(placeFile + place.pathOf(number));
        }
      }
    }
    return found;
  }
}
