package dev.troupe.frontend.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.input.TextFile;
import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import dev.troupe.project.files.Paths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/** Where in a file a breakpoint can be. */
final class StatementLines {
  private StatementLines() {}

  /**
   * Gives the first line, from a given one on, at which a statement starts, or 0 if there is none.
   */
  static IntUnaryOperator of(Path file) {
    // TypeScript has no statements that are known before it is compiled.
    if (!Paths.isLuau(file.toString())) {
      return line -> line;
    } else if (!Files.isRegularFile(file)) {
      return _ -> 0;
    }
    SyntaxTree tree = SyntaxTree.parse(TextFile.read(file).getBytes(UTF_8));
    var lines = new BitSet();
    for (int node = SyntaxTree.ROOT + 1; node < tree.size(); node++) {
      boolean isStatement =
          tree.is(tree.parent(node), NodeKind.BLOCK)
              && !tree.is(node, NodeKind.TYPE)
              && !tree.is(node, NodeKind.BLOCK);
      if (isStatement || tree.is(node, NodeKind.IF)) {
        lines.set(tree.line(node));
      }
    }
    return line -> Math.max(lines.nextSetBit(Math.max(line, 0)), 0);
  }
}
