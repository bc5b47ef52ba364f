package dev.troupe.source.syntax;

import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import dev.troupe.project.files.Source;
import java.util.HashSet;
import java.util.Set;

/** Finds the calls with which a script starts a test framework. */
public final class RunnerCalls {
  private RunnerCalls() {}

  /**
   * Which of {@code calls} the source makes. Each is a function's name, such as {@code runCLI}, or
   * ends in one, such as {@code TestBootstrap.run}.
   */
  public static Set<String> in(Source source, Set<String> calls) {
    var found = new HashSet<String>();
    var tree = SyntaxTree.parse(source.bytes());
    for (int node = 0; node < tree.size(); node++) {
      if (tree.is(node, NodeKind.CALL)) {
        int callee = Constants.resolve(tree, tree.firstChild(node));
        found.add(tree.text(callee));
        found.add(tree.text(tree.firstChild(node)));
        if (tree.is(callee, NodeKind.MEMBER) || tree.is(callee, NodeKind.METHOD)) {
          int object = tree.unwrap(tree.firstChild(callee));
          found.add(tree.text(object) + "." + tree.text(callee));
          found.add(tree.text(Constants.resolve(tree, object)) + "." + tree.text(callee));
        }
      }
    }
    found.retainAll(calls);
    return found;
  }
}
