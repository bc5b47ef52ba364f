package dev.troupe.studio;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.files.JsonFile;
import dev.troupe.files.Paths;
import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The Rojo tree for a roblox-ts package, which has none of its own: the runtime, each scope of
 * {@code node_modules} that holds Luau, and the output as one more dependency.
 */
final class PackageProject {
  private static final String MODULES = "node_modules";
  private static final String RUNTIME = MODULES + "/roblox-ts/include";

  private PackageProject() {}

  /** The children of ReplicatedStorage. */
  static Map<String, Object> storage(Workspace workspace, String outDir) {
    if (!workspace.isFolder(RUNTIME)) {
      throw new ToolError(
          "there is no " + RUNTIME + ", which holds the runtime; run `npm install`");
    }
    var scopes = new TreeMap<String, Map<String, Object>>();
    for (String entry :
        requireNonNullElse(workspace.root().resolve(MODULES).toFile().list(), new String[0])) {
      if (entry.startsWith("@") && holdsLuau(workspace.root().resolve(MODULES).resolve(entry))) {
        scopes.put(entry, mount(workspace, MODULES + "/" + entry));
      }
    }
    String[] name = nameOf(workspace).split("/", 2);
    scopes.computeIfAbsent(name[0], _ -> folder()).put(name[1], mount(workspace, outDir));
    Map<String, Object> modules = folder();
    modules.putAll(scopes);
    Map<String, Object> include = mount(workspace, RUNTIME);
    include.put(MODULES, modules);
    return Map.of("rbxts_include", include);
  }

  static Map<String, Object> mount(Workspace workspace, String path) {
    return new HashMap<>(Map.of("$path", workspace.root().resolve(path).normalize().toString()));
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
    try (Stream<Path> files = Files.walk(scope, 8, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      return files.anyMatch(file -> Paths.isLuau(file.toString()));
    } catch (IOException | UncheckedIOException e) {
      throw new ToolError("cannot read " + scope + ": " + e.getMessage(), e);
    }
  }
}
