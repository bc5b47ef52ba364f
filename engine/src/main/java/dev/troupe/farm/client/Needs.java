package dev.troupe.farm.client;

import dev.troupe.block.Block;
import dev.troupe.block.Host;
import dev.troupe.block.Recipe;
import dev.troupe.cluster.FarmFolder;
import dev.troupe.files.Globs;
import dev.troupe.files.Paths;
import dev.troupe.files.Workspace;
import dev.troupe.graph.RequireGraph;
import dev.troupe.input.ToolError;
import dev.troupe.project.Project;
import dev.troupe.project.Suite;
import dev.troupe.resolve.AliasFiles;
import dev.troupe.resolve.Unresolved;
import dev.troupe.rojo.RojoNode;
import dev.troupe.rojo.RojoTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that a run's blocks could read. Where the require graph is exact, that is all; past a
 * require that cannot be followed, it is every module that one could load.
 */
final class Needs {
  private static final Pattern ABSOLUTE = Pattern.compile("([/\\\\~]|[A-Za-z]:).*");

  /** Aliases that only point an editor at a runtime's type definitions. */
  private static final Set<String> RUNTIME_ALIASES = Set.of("lune", "lute", "std");

  private final Workspace workspace;
  private final Set<String> files = new HashSet<>();
  private final Set<String> inputs = new HashSet<>();
  private final Set<String> folders = new HashSet<>();
  private final Set<String> searched = new HashSet<>();
  private final Set<String> modules = new HashSet<>();
  private final Set<Optional<Object>> trees = new HashSet<>();

  private Needs(Workspace workspace) {
    this.workspace = workspace;
  }

  static Needs of(Project project, Workspace workspace, List<Block> blocks) {
    var roots = new HashMap<Recipe, List<String>>();
    for (Block block : blocks) {
      if (!block.placement().needs().contains(Block.Placement.LOCAL)) {
        roots
            .computeIfAbsent(block.recipe(), _ -> new ArrayList<>())
            .addAll(RequireGraph.rootsOf(block.recipe(), block.targets()));
      }
    }
    var needs = new Needs(workspace);
    roots.forEach(needs::addCode);
    for (Suite suite : project.suites()) {
      if (suite.inputs() != null
          && roots.keySet().stream().anyMatch(recipe -> recipe.suite().equals(suite.name()))) {
        needs.addInputs(suite.inputs());
      }
    }
    return needs;
  }

  Set<String> files() {
    return files;
  }

  Set<String> folders() {
    return folders;
  }

  boolean isInput(String path) {
    return inputs.contains(path);
  }

  private void addCode(Recipe recipe, List<String> roots) {
    var graph = RequireGraph.of(workspace, recipe);
    boolean usesTree = recipe.host() == Host.ROBLOX || recipe.backend().isEngine();
    List<RequireGraph.Node> nodes = graph.closure(roots);
    if (usesTree || nodes.stream().anyMatch(RequireGraph.Node::dynamic)) {
      search("");
      recipe.requires().aliases().values().forEach(this::search);
      nodes.forEach(node -> node.consulted().forEach(this::searchAliases));
      if (usesTree) {
        addTree(recipe);
      }
      nodes = graph.closure(Stream.concat(roots.stream(), modules.stream()).toList());
    }
    for (RequireGraph.Node node : nodes) {
      add(node.path());
      // Where letter case is ignored, this sends a module under the spelling that requires it too.
      node.consulted().forEach(this::add);
    }
  }

  private void addInputs(Globs globs) {
    inputs.addAll(workspace.find(globs));
    // A walk skips hidden files, so one travels only if it is spelt out.
    globs.patterns().stream()
        .map(pattern -> Paths.join("", pattern))
        .filter(workspace::isFile)
        .forEach(inputs::add);
    files.addAll(inputs);
  }

  private void addTree(Recipe recipe) {
    if (!trees.add(Optional.ofNullable(recipe.options().get(RojoTree.OPTION)))) {
      return;
    }
    // A workspace of its own shows which project, model and meta files the tree has read.
    var probe = new Workspace(workspace.root(), Map.of(), false);
    try {
      addInstances(RojoTree.of(probe, recipe).root());
    } catch (ToolError _) {
      // A node will find the same fault in the same file, if a spec uses the tree.
    }
    probe.seen().stream()
        .filter(path -> path.matches(".*\\.(project|meta|model)\\.jsonc?") && !isPrivate(path))
        .forEach(this::add);
    // These only explain why an Instance is absent.
    add("wally.toml");
    add(".gitmodules");
  }

  private void addInstances(RojoNode instance) {
    String file = instance.file();
    String folder = instance.folder();
    if (file != null && Paths.isLuau(file)) {
      modules.add(file);
    } else if (file != null && !isPrivate(file)) {
      add(file);
    }
    if (folder == null || isWorthEntering(folder)) {
      if (folder != null) {
        folders.add(folder);
      }
      try {
        instance.children().forEach(this::addInstances);
      } catch (ToolError _) {
        // A bad file spoils only its own folder, here as on a node.
      }
    }
  }

  /** Finds the modules at or below a path. */
  private void search(String path) {
    if (workspace.isFolder(path)) {
      if (isWorthEntering(path) && searched.add(realName(path))) {
        workspace.list(path).forEach(name -> search(Paths.join(path, name)));
      }
    } else if (Paths.isLuau(path)) {
      modules.add(path);
    } else if (Paths.name(path).equals(AliasFiles.JSON)) {
      add(path);
      searchAliases(path);
    } else if (Paths.isOutside(path)) {
      // An alias may name a module without its extension.
      Stream.of(path + ".luau", path + ".lua").filter(workspace::isFile).forEach(modules::add);
    }
  }

  private void searchAliases(String path) {
    aliasesIn(path).values().stream()
        .filter(value -> !value.startsWith("@") && !ABSOLUTE.matcher(value).matches())
        .map(value -> Paths.written(workspace.root(), Paths.parent(path), value))
        .filter(target -> Paths.isOutside(target) && searched.add(target))
        .forEach(this::search);
  }

  private void add(String path) {
    if (!workspace.isFile(path) || !files.add(path)) {
      return;
    }
    aliasesIn(path)
        .forEach(
            (name, value) -> {
              if (ABSOLUTE.matcher(value).matches() && !RUNTIME_ALIASES.contains(name)) {
                throw new ToolError(
                    "the alias \""
                        + name
                        + "\" in "
                        + path
                        + " is a path on this machine; make it relative");
              }
            });
  }

  private Map<String, String> aliasesIn(String path) {
    String name = Paths.name(path);
    try {
      return name.equals(AliasFiles.JSON) || name.equals(AliasFiles.LUAU)
          ? AliasFiles.definedIn(workspace, Paths.parent(path))
          : Map.of();
    } catch (Unresolved _) {
      return Map.of();
    }
  }

  /**
   * Leaves out version control, build caches, and npm's packages but for scopes like
   * {@code @rbxts}.
   */
  private boolean isWorthEntering(String folder) {
    String name = Paths.name(folder);
    boolean isPlainPackage =
        Paths.name(Paths.parent(folder)).equals("node_modules") && !name.matches("[@.].*");
    return !name.equals(".git")
        && !isPlainPackage
        && !workspace.list(folder).contains("CACHEDIR.TAG");
  }

  /** Tells a link that leads back up from a new folder, by where it is and what it is called. */
  private String realName(String folder) {
    try {
      Path path = workspace.root().resolve(folder).normalize();
      Path real = path.toRealPath();
      boolean loops = path.getParent() != null && path.getParent().toRealPath().startsWith(real);
      return (loops ? real : path).toString();
    } catch (IOException e) {
      throw ToolError.cannot("list " + folder, e);
    }
  }

  /** Data that is hidden, or in a hidden folder of the root, is a tool's and may hold secrets. */
  private static boolean isPrivate(String path) {
    String name = Paths.name(path);
    return name.startsWith(".")
        || (path.startsWith(".") && !Paths.isOutside(path))
        || name.equals(FarmFolder.FARM)
        || name.equals(FarmFolder.NODE);
  }
}
