package dev.troupe.source.graph;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.resolve.Resolver;
import dev.troupe.source.resolve.Unresolved;
import dev.troupe.source.syntax.SourceFacts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The static require graph of a run's files, under one backend's rules. Thread-safe. */
public final class RequireGraph {
  /** A runtime's libraries for files, the network and processes. */
  public static final Pattern OUTSIDE_WORLD =
      Pattern.compile("@(lune|lute|std)/(fs|net|process|io|system|vm)(/.*)?");

  private final Workspace workspace;
  private final Resolver resolver;
  private final Map<String, Node> nodes = new ConcurrentHashMap<>();

  /**
   * One file.
   *
   * @param modules the files that it requires
   * @param consulted every path that decides where its requires lead, present or not
   * @param dynamic whether it has a require that cannot be followed
   * @param builtIns the ids of what it requires from the harness or the runtime
   */
  public record Node(
      String path,
      List<String> modules,
      Set<String> consulted,
      boolean dynamic,
      List<String> builtIns) {
    /** Whether it requires a runtime's file, network or process library. */
    public boolean touchesOutside() {
      return builtIns.stream().anyMatch(OUTSIDE_WORLD.asMatchPredicate());
    }
  }

  private RequireGraph(Workspace workspace, Resolver resolver) {
    this.workspace = workspace;
    this.resolver = resolver;
  }

  public static RequireGraph of(Workspace workspace, Recipe recipe) {
    return of(workspace, Resolver.of(workspace, recipe));
  }

  public static RequireGraph of(Workspace workspace, Resolver resolver) {
    return workspace.derived(
        resolver, RequireGraph.class, () -> new RequireGraph(workspace, resolver));
  }

  /** The files that a block starts from. */
  public static List<String> rootsOf(Recipe recipe, List<Target> targets) {
    var roots = new ArrayList<>(recipe.setup());
    for (Target target : targets) {
      roots.addAll(target.companions());
      if (!Paths.isTypeScript(target.path())) {
        // The module that a spec is compiled to is among its companions.
        roots.add(target.path());
      }
    }
    if (recipe.requires().core() != null) {
      roots.add(recipe.requires().core());
    }
    return roots;
  }

  /** The roots and all that they require, each once. */
  public List<Node> closure(Collection<String> roots) {
    var seen = new HashSet<String>();
    var found = new ArrayList<Node>();
    for (var waiting = new ArrayDeque<>(roots); !waiting.isEmpty(); ) {
      String path = waiting.removeFirst();
      if (seen.add(path)) {
        found.add(nodes.computeIfAbsent(path, this::read));
        waiting.addAll(found.getLast().modules);
      }
    }
    return found;
  }

  /** The files at or below the roots from which a {@code marked} file can be reached. */
  public Set<String> reaching(Collection<String> roots, Predicate<Node> marked) {
    var requirers = new HashMap<String, List<String>>();
    var waiting = new ArrayDeque<String>();
    for (Node node : closure(roots)) {
      node.modules.forEach(
          module -> requirers.computeIfAbsent(module, _ -> new ArrayList<>()).add(node.path));
      if (marked.test(node)) {
        waiting.add(node.path);
      }
    }
    var reached = new HashSet<String>();
    while (!waiting.isEmpty()) {
      String path = waiting.removeFirst();
      if (reached.add(path)) {
        waiting.addAll(requirers.getOrDefault(path, List.of()));
      }
    }
    return reached;
  }

  private Node read(String path) {
    SourceFacts facts;
    try {
      facts = SourceFacts.of(workspace.read(path));
    } catch (ToolError _) {
      return new Node(path, List.of(), Set.of(), true, List.of());
    }
    var modules = new ArrayList<String>();
    var consulted = new HashSet<String>();
    var builtIns = new ArrayList<String>();
    for (String request : facts.requiredStrings()) {
      try {
        String id = resolver.resolve(path, request, consulted::add);
        (id.startsWith("@") ? builtIns : modules).add(id);
      } catch (Unresolved _) {
        // What was consulted is what could mend it.
      }
    }
    return new Node(path, modules, consulted, facts.requiresDynamically(), builtIns);
  }
}
