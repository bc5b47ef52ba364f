package dev.troupe.source.syntax;

import static dev.troupe.luau.SyntaxTree.NONE;

import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds what one file passes to {@code require}, and any other way it has to load code. */
final class RequireReader {
  private final SyntaxTree tree;
  private final Set<String> strings = new LinkedHashSet<>();
  private final List<Integer> arguments = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final BitSet searchedForWords = new BitSet();
  private boolean dynamic;
  private boolean opaque;

  RequireReader(SyntaxTree tree) {
    this.tree = tree;
  }

  /** Takes a variable, a member or a string. */
  void readName(int node) {
    switch (tree.text(node)) {
      case "require" -> {
        int argument = readRequire(node);
        if (tree.is(node, NodeKind.LOCAL)) {
          // A loader of the project's own decides what the argument means.
          dynamic = true;
          opaque = true;
        }
        if (tree.is(argument, NodeKind.STRING)) {
          strings.add(tree.text(argument));
        } else {
          dynamic = true;
        }
      }
      case "requireActual" -> readRequire(node);
      case "loadstring" -> {
        dynamic = true;
        opaque = true;
      }
      case "Source" -> opaque |= tree.is(node, NodeKind.MEMBER);
      case "import" -> {
        if (tree.is(node, NodeKind.MEMBER) && tree.text(node + 1).equals("TS") && isCallee(node)) {
          for (int each = tree.nextSibling(node); each != NONE; each = tree.nextSibling(each)) {
            collectWords(each);
          }
        }
      }
      default -> {}
    }
  }

  List<String> strings() {
    return List.copyOf(strings);
  }

  /** The names and strings from which the required paths are built. */
  List<String> words() {
    return words;
  }

  /** What is passed to {@code require} or to Jest's {@code requireActual}. */
  List<Integer> arguments() {
    return arguments;
  }

  /** Whether it could require anything but its {@link #strings}. */
  boolean isDynamic() {
    return dynamic;
  }

  /** Whether it could load or read a script that is not among its {@link #arguments}. */
  boolean isOpaque() {
    return opaque;
  }

  private int readRequire(int name) {
    int function = name;
    while (tree.unwrap(tree.parent(function)) == name) {
      function = tree.parent(function);
    }
    boolean isCalled =
        !tree.is(name, NodeKind.STRING) && (isCallee(function) || isInPcall(function));
    int argument = isCalled ? tree.unwrap(tree.nextSibling(function)) : NONE;
    if (argument == NONE) {
      opaque = true;
    } else {
      arguments.add(argument);
      collectWords(argument);
    }
    return argument;
  }

  private boolean isCallee(int node) {
    return tree.parent(node) == node - 1 && tree.is(node - 1, NodeKind.CALL);
  }

  private boolean isInPcall(int node) {
    return tree.is(node - 1, NodeKind.GLOBAL)
        && tree.text(node - 1).equals("pcall")
        && isCallee(node - 1);
  }

  private void collectWords(int expression) {
    var waiting = new ArrayDeque<Integer>();
    for (waiting.add(expression); !waiting.isEmpty(); ) {
      int root = waiting.removeLast();
      for (int node = root; node < tree.after(root); ) {
        NodeKind kind = tree.kind(node);
        if (searchedForWords.get(node) || kind == NodeKind.FUNCTION || kind == NodeKind.TABLE) {
          node = tree.after(node);
          continue;
        }
        searchedForWords.set(node);
        if (kind == NodeKind.MEMBER || kind == NodeKind.STRING || kind == NodeKind.INTERPOLATION) {
          words.add(tree.text(node));
        } else if (kind == NodeKind.LOCAL && tree.initialValue(tree.binding(node)) != NONE) {
          waiting.add(tree.initialValue(tree.binding(node)));
        }
        node++;
      }
    }
  }
}
