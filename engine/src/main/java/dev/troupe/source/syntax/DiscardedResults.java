package dev.troupe.source.syntax;

import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Source;
import java.util.BitSet;

/** Finds where code throws away what {@code coroutine.resume} returns, and any error with it. */
public final class DiscardedResults {
  private static final ContentCache<BitSet> LINES =
      new ContentCache<>(1 << 20, lines -> 64 + lines.size() / 8L);

  private DiscardedResults() {}

  /** Whether such a call, which is a statement of its own, begins on this line. */
  public static boolean ofResumeAt(Source source, int line) {
    return line > 0 && LINES.get(source, DiscardedResults::linesOf).get(line);
  }

  private static BitSet linesOf(Source source) {
    var tree = SyntaxTree.parse(source.bytes());
    var lines = new BitSet();
    for (int node = 0; node < tree.size(); node++) {
      if (tree.is(node, NodeKind.CALL_STATEMENT)) {
        int callee = Constants.resolve(tree, tree.firstChild(tree.firstChild(node)));
        if (tree.is(callee, NodeKind.MEMBER)
            && tree.text(callee).equals("resume")
            && tree.text(tree.firstChild(callee)).equals("coroutine")) {
          lines.set(tree.line(node));
        }
      }
    }
    return lines;
  }
}
