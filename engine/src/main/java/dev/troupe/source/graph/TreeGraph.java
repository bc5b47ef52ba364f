package dev.troupe.source.graph;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.resolve.Resolver;
import dev.troupe.source.resolve.Unresolved;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import dev.troupe.source.rojo.StringRequires;
import dev.troupe.source.syntax.InstanceUses;
import dev.troupe.source.syntax.SourceFacts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The static require graph of the {@code roblox} host, which runs through the Rojo tree. */
public final class TreeGraph {
  /** The harness supplies this, whether or not it is installed. */
  private static final Pattern JEST_GLOBALS =
      Pattern.compile("(.*[/@])?(JestGlobals|jest-globals)(\\.luau?)?");

  private final Workspace workspace;
  private final RojoTree tree;
  private final StringRequires strings;

  /** What each file needs, or empty if it could require any module. */
  private final Map<String, Optional<Needs>> needs = new ConcurrentHashMap<>();

  /** The files that it requires, and the Instances in which it could notice a new script. */
  private record Needs(List<String> modules, List<RojoNode> handled) {}

  private TreeGraph(Workspace workspace, RojoTree tree, Resolver resolver) {
    this.workspace = workspace;
    this.tree = tree;
    strings = new StringRequires(workspace, tree, resolver);
  }

  public static TreeGraph of(Workspace workspace, Recipe recipe) {
    var tree = RojoTree.of(workspace, recipe);
    var resolver = Resolver.of(workspace, recipe);
    return workspace.derived(
        List.of(tree, resolver), TreeGraph.class, () -> new TreeGraph(workspace, tree, resolver));
  }

  /**
   * Whether a change can bear on a block that starts from {@code roots}. Only an edit to a script
   * is traced: any other change may have reshaped the tree.
   *
   * @param hasChanged whether a file is, or leads by a link to, one of those {@code changed}
   */
  public boolean isAffected(
      Collection<String> roots, Set<String> changed, Predicate<String> hasChanged) {
    if (!changed.stream().allMatch(this::leavesTreeAlone)) {
      return true;
    }
    var seen = new HashSet<>(roots);
    for (var waiting = new ArrayDeque<>(seen); !changed.isEmpty() && !waiting.isEmpty(); ) {
      String file = waiting.removeFirst();
      Needs found = needs.computeIfAbsent(file, this::read).orElse(null);
      if (found == null
          || hasChanged.test(file)
          || found.handled.stream()
              .anyMatch(node -> changed.stream().anyMatch(path -> mayHold(node, path)))) {
        return true;
      }
      found.modules.stream().filter(seen::add).forEach(waiting::add);
    }
    return false;
  }

  /** A script that the tree does not know by this path may be in it through a link. */
  private boolean mayHold(RojoNode node, String path) {
    try {
      RojoNode script = tree.find(path);
      return script == null
          ? Paths.isLuau(path)
          : node.parent() == null || script.path().contains(node);
    } catch (ToolError _) {
      return true;
    }
  }

  /** Hidden files hold aliases. */
  private boolean leavesTreeAlone(String path) {
    try {
      return workspace.isFile(path)
          && !Paths.name(path).startsWith(".")
          && (Paths.isLuau(path) || (path.endsWith(".md") && tree.find(path) == null));
    } catch (ToolError _) {
      return false;
    }
  }

  private Optional<Needs> read(String file) {
    if (!Paths.isLuau(file)) {
      return Optional.of(new Needs(List.of(), List.of()));
    }
    try {
      InstanceUses uses = SourceFacts.of(workspace.read(file)).instanceUses();
      var modules = new ArrayList<String>();
      for (String request : uses.strings()) {
        if (!JEST_GLOBALS.matcher(request).matches()) {
          modules.add(strings.resolve(file, request));
        }
      }
      for (List<String> steps : uses.required()) {
        if (!JEST_GLOBALS.matcher(steps.getLast()).matches()) {
          RojoNode module = tree.follow(file, steps);
          String id =
              module == null || module.isModel()
                  ? null
                  : module.link() != null ? module.link() : module.file();
          if (id == null) {
            return Optional.empty();
          }
          modules.add(id);
        }
      }
      modules.remove(Resolver.LEST);
      List<RojoNode> handled =
          uses.handled().stream()
              .map(steps -> tree.follow(file, steps))
              .filter(Objects::nonNull)
              .toList();
      // A runtime's libraries can read any file.
      return uses.dynamic() || modules.stream().anyMatch(id -> id.startsWith("@"))
          ? Optional.empty()
          : Optional.of(new Needs(modules, handled));
    } catch (ToolError | Unresolved _) {
      return Optional.empty();
    }
  }
}
