package dev.troupe.framework.lunit;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.JsonFile;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.PlaceProject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The place in which a real engine runs a roblox-ts package: the runtime, each scope of {@code
 * node_modules} that holds Luau, and the output as one more dependency.
 */
final class PackageProject {
  private static final String MODULES = "node_modules";
  private static final int SEARCH_DEPTH = 8;

  private PackageProject() {}

  /** Writes the Rojo project, and returns its project path. */
  static String write(Workspace workspace, LunitSettings settings, RuntimeLayout layout) {
    var scopes = new TreeMap<String, Map<String, Object>>();
    var installed = new HashMap<String, String>();
    // npm may have hoisted the dependencies to a folder above the project, beside the runtime.
    String hoisted = layout.runtime().replaceFirst("/roblox-ts/.*", "");
    for (String folder : List.of(MODULES, hoisted)) {
      for (String scope : workspace.list(folder)) {
        String path = folder + "/" + scope;
        if (scope.startsWith("@")
            && !installed.containsKey(scope)
            && holdsLuau(workspace.root().resolve(path))) {
          installed.put(scope, path);
          scopes.put(scope, PlaceProject.mount(workspace, path));
        }
      }
    }
    String[] name = nameOf(workspace).split("/", 2);
    // A workspace links each of its packages into the scope, under the name that this one wants.
    boolean isTaken =
        installed.containsKey(name[0]) && workspace.list(installed.get(name[0])).contains(name[1]);
    scopes
        .computeIfAbsent(isTaken ? "@project" : name[0], _ -> folder())
        .put(name[1], PlaceProject.mount(workspace, settings.outDir()));
    Map<String, Object> modules = folder();
    modules.putAll(scopes);
    Map<String, Object> include = PlaceProject.mount(workspace, Paths.parent(layout.runtime()));
    include.put(MODULES, modules);
    return PlaceProject.write(
        workspace, settings.studio().projectFile(), Map.of("rbxts_include", include));
  }

  private static Map<String, Object> folder() {
    return new HashMap<>(Map.of("$className", "Folder"));
  }

  private static String nameOf(Workspace workspace) {
    return workspace.isFile("package.json")
            && JsonFile.read(workspace, "package.json") instanceof Map<?, ?> manifest
            && manifest.get("name") instanceof String name
            && name.matches("@[^/]+/.+")
        ? name
        : "@project/tests";
  }

  private static boolean holdsLuau(Path scope) {
    try (Stream<Path> files = Files.walk(scope, SEARCH_DEPTH, FileVisitOption.FOLLOW_LINKS)) {
      return files.anyMatch(file -> Paths.isLuau(file.toString()));
    } catch (IOException | UncheckedIOException e) {
      throw new ToolError("cannot read " + scope + ": " + e.getMessage(), e);
    }
  }
}
