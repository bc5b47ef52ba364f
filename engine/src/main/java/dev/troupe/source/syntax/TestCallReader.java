package dev.troupe.source.syntax;

import static dev.troupe.luau.SyntaxTree.NONE;

import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import dev.troupe.source.syntax.SourceFacts.TestCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the calls in one file that look as if they declare tests. */
final class TestCallReader {
  private static final Set<String> DECLARERS =
      Set.of(
          "describe",
          "fdescribe",
          "xdescribe",
          "describeFOCUS",
          "describeSKIP",
          "it",
          "fit",
          "xit",
          "itFOCUS",
          "itSKIP",
          "itFIXME",
          "test",
          "xtest");
  private static final Set<String> MODIFIERS =
      Set.of("only", "skip", "todo", "each", "failing", "concurrent");

  private final SyntaxTree tree;
  private final List<Integer> callees = new ArrayList<>();
  private final Set<String> assignedGlobals = new HashSet<>();

  TestCallReader(SyntaxTree tree) {
    this.tree = tree;
  }

  void readGlobal(int node) {
    if (tree.isAssigned(node)) {
      assignedGlobals.add(tree.text(node));
    }
  }

  void readCall(int call) {
    int written = tree.unwrap(call + 1);
    int callee = written;
    while (tree.is(callee, NodeKind.MEMBER) && MODIFIERS.contains(tree.text(callee))) {
      callee = tree.unwrap(callee + 1);
    }
    boolean isPlausible =
        switch (tree.kind(callee)) {
          case GLOBAL, LOCAL -> true;
          // Unlike `pattern.test(text)`, a declaration has a name and a body.
          case MEMBER -> callee != written || tree.child(call, 2) != NONE;
          default -> false;
        };
    if (isPlausible && DECLARERS.contains(tree.text(callee))) {
      callees.add(callee);
    } else if (tree.is(callee, NodeKind.LOCAL) && tree.child(call, 2) != NONE) {
      // A declarer may go by another name, as after `local check = lest.it`.
      int value = Constants.resolve(tree, callee);
      if (tree.is(value, NodeKind.MEMBER) && DECLARERS.contains(tree.text(value))) {
        callees.add(callee);
      }
    }
  }

  List<TestCall> calls() {
    var calls = new ArrayList<TestCall>(callees.size());
    for (int callee : callees) {
      calls.add(new TestCall(tree.text(callee), tree.line(callee), isGlobal(callee)));
    }
    return List.copyOf(calls);
  }

  private boolean isGlobal(int callee) {
    int value = Constants.resolve(tree, callee);
    return switch (tree.kind(value)) {
      case GLOBAL -> !assignedGlobals.contains(tree.text(value));
      case MEMBER, INDEX -> {
        int owner = Constants.resolve(tree, value + 1);
        yield tree.is(owner, NodeKind.CALL) && tree.text(tree.unwrap(owner + 1)).equals("getfenv");
      }
      default -> false;
    };
  }
}
