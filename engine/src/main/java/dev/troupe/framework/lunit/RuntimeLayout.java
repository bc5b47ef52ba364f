package dev.troupe.framework.lunit;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import dev.troupe.source.typescript.CompiledModules;
import dev.troupe.source.typescript.NodeModules;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where a compiled project keeps lunit and roblox-ts's runtime, and what it calls its modules. */
final class RuntimeLayout {
  private static final String USUAL_LUNIT = "node_modules/@rbxts/lunit/out";
  private static final List<String> ENTRY_POINTS = List.of("init.luau", "init.lua");

  private final @Nullable RojoTree tree;
  private final String runtime;
  private final String lunit;

  RuntimeLayout(Workspace workspace, LunitSettings settings, ProjectKind kind) {
    tree = kind.isPackage() ? null : RojoTree.of(workspace, kind.rojoFile());
    lunit = findLunit(workspace, settings.lunitRoot());
    String found = tree == null ? null : findRuntime(tree.root());
    found = found != null ? found : NodeModules.find(workspace, "roblox-ts/include/RuntimeLib.lua");
    if (found == null && !workspace.isFile("include/RuntimeLib.lua")) {
      throw new ToolError(
          "cannot find roblox-ts's RuntimeLib in node_modules; run `npm install --save-dev roblox-ts`");
    }
    runtime = requireNonNullElse(found, "include/RuntimeLib.lua");
  }

  String runtime() {
    return runtime;
  }

  String lunit() {
    return lunit;
  }

  /** A game's module by its place in the DataModel, and a package's by its path. */
  String nameOf(String module) {
    RojoNode node = tree == null ? null : tree.find(module);
    return node == null
        ? CompiledModules.withoutEnding(module)
        : node.path().stream().map(RojoNode::name).collect(Collectors.joining("."));
  }

  private static String findLunit(Workspace workspace, String folder) {
    for (String name : ENTRY_POINTS) {
      String path = Paths.join(folder, name);
      String found =
          folder.equals(USUAL_LUNIT)
              ? NodeModules.find(workspace, path.substring(path.indexOf('/') + 1))
              : workspace.isFile(path) ? path : null;
      if (found != null) {
        return found;
      }
    }
    throw new ToolError(
        "cannot find lunit: there is no init.luau in %s; run `npm install @rbxts/lunit`, or correct lunit.lunitRoot in %s"
            .formatted(folder, LunitSettings.FILE));
  }

  /** The one nearest the root, so that few folders have to be read. */
  static @Nullable String findRuntime(RojoNode root) {
    for (var waiting = new ArrayDeque<>(List.of(root)); !waiting.isEmpty(); ) {
      RojoNode node = waiting.removeFirst();
      if (node.name().equals("RuntimeLib") && node.className().equals("ModuleScript")) {
        return node.file();
      } else if (!node.name().equals("node_modules")) {
        waiting.addAll(node.children());
      }
    }
    return null;
  }
}
