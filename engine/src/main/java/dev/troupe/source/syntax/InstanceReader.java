package dev.troupe.source.syntax;

import static dev.troupe.luau.SyntaxTree.NONE;

import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows each path that starts at {@code script} or {@code game} as far as it is spelled out. */
final class InstanceReader {
  private static final int MAX_STEPS = 128;

  private final SyntaxTree tree;

  /** By binding, for the locals that stand for one path throughout. */
  private final Map<Integer, List<String>> locals = new HashMap<>();

  /** By the outermost node of each path that is not merely given a name, less its parentheses. */
  private final Map<Integer, List<String>> paths = new HashMap<>();

  private boolean lost;

  InstanceReader(SyntaxTree tree) {
    this.tree = tree;
  }

  void readGlobal(int node) {
    switch (tree.text(node)) {
      case "script" -> follow(node, List.of(InstanceUses.SCRIPT));
      case "game" -> follow(node, List.of(InstanceUses.GAME));
      case "workspace" -> follow(node, List.of(InstanceUses.GAME, "Workspace"));
      default -> {}
    }
  }

  void readLocal(int node) {
    List<String> start = locals.isEmpty() ? null : locals.get(tree.binding(node));
    if (start != null) {
      follow(node, start);
    }
  }

  /** Sorts the paths into those that are required and the rest. */
  InstanceUses uses(List<Integer> requireArguments, boolean opaque) {
    var required = new ArrayList<List<String>>();
    var strings = new ArrayList<String>();
    boolean dynamic = opaque || lost;
    for (int argument : requireArguments) {
      List<String> path = paths.remove(argument);
      if (path != null) {
        required.add(path);
      } else if (tree.is(argument, NodeKind.STRING)) {
        strings.add(tree.text(argument));
      } else {
        dynamic = true;
      }
    }
    return new InstanceUses(required, strings, List.copyOf(new HashSet<>(paths.values())), dynamic);
  }

  private void follow(int variable, List<String> start) {
    if (tree.isAssigned(variable) || start.size() > MAX_STEPS) {
      lost = true;
      return;
    }
    var steps = new ArrayList<>(start);
    int end = variable;
    // Only a first child is the object of its parent.
    while (tree.parent(end) == end - 1) {
      int outer = end - 1;
      NodeKind kind = tree.kind(outer);
      String step = stepOf(outer);
      if (step != null) {
        steps.add(step);
      } else if (kind != NodeKind.GROUP && kind != NodeKind.CAST) {
        break;
      }
      end = kind == NodeKind.METHOD ? tree.parent(outer) : outer;
    }
    int binding = constantSetTo(end);
    if (binding == NONE) {
      paths.put(tree.unwrap(end), steps);
    } else {
      locals.put(binding, steps);
    }
  }

  private @Nullable String stepOf(int node) {
    return switch (tree.kind(node)) {
      case MEMBER -> tree.text(node);
      case INDEX -> stringAt(tree.child(node, 1));
      case METHOD -> tree.is(tree.parent(node), NodeKind.CALL) ? lookupOf(node) : null;
      default -> null;
    };
  }

  private @Nullable String lookupOf(int method) {
    int argument = tree.nextSibling(method);
    String name = stringAt(argument);
    if (name == null) {
      return null;
    }
    return switch (tree.text(method)) {
      case "GetService", "WaitForChild" -> name;
      // A second argument makes it search all descendants.
      case "FindFirstChild" -> tree.nextSibling(argument) == NONE ? name : null;
      case "FindFirstAncestor" -> InstanceUses.ANCESTOR + name;
      default -> null;
    };
  }

  private @Nullable String stringAt(int node) {
    int value = Constants.resolve(tree, node);
    return tree.is(value, NodeKind.STRING) ? tree.text(value) : null;
  }

  private int constantSetTo(int value) {
    int statement = tree.parent(value);
    if (tree.is(statement, NodeKind.DECLARATION)) {
      int each = statement + 1;
      while (tree.is(each, NodeKind.BINDING)) {
        each++;
      }
      for (int binding = statement + 1; tree.is(binding, NodeKind.BINDING); binding++) {
        if (each == value) {
          return tree.isAssigned(binding) ? NONE : binding;
        }
        each = tree.nextSibling(each);
      }
    }
    return NONE;
  }
}
