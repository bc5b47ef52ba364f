package dev.troupe.framework.jest;

import static dev.troupe.luau.SyntaxTree.NONE;
import static dev.troupe.luau.SyntaxTree.ROOT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import java.util.HashMap;
import java.util.Map;

/** Reads the strings that a snapshot module exports, so that none of it has to run. */
final class SnapshotModule {
  /** A snapshot may hold a zero byte, at which Luau stops reading. UTF-8 never uses this one. */
  private static final byte IN_PLACE_OF_ZERO = (byte) 0xFF;

  private final String file;
  private final SyntaxTree tree;

  private SnapshotModule(String file, String text) {
    this.file = file;
    tree = SyntaxTree.parse(replace(text.getBytes(UTF_8), (byte) 0, IN_PLACE_OF_ZERO));
  }

  static Map<String, String> exportsOf(String file, String text) {
    return new SnapshotModule(file, text).exports();
  }

  private Map<String, String> exports() {
    SyntaxTree.SyntaxError error = tree.error();
    if (error != null) {
      throw SnapshotFormat.damaged(file, error.line(), error.message());
    }
    int statement = tree.firstChild(ROOT);
    expect(opensExports(statement), statement, "local exports = {}");
    var exports = new HashMap<String, String>();
    for (statement = tree.nextSibling(statement);
        statement != NONE && !tree.is(statement, NodeKind.RETURN);
        statement = tree.nextSibling(statement)) {
      expect(setsExport(statement), statement, "exports[\"name\"] = \"text\"");
      exports.put(string(tree.child(statement + 1, 1)), string(tree.child(statement, 1)));
    }
    expect(has(statement, NodeKind.RETURN, NodeKind.LOCAL), statement, "return exports");
    return exports;
  }

  private boolean opensExports(int statement) {
    return has(statement, NodeKind.DECLARATION, NodeKind.BINDING, NodeKind.TABLE)
        && has(tree.child(statement, 1), NodeKind.TABLE);
  }

  private boolean setsExport(int statement) {
    return has(statement, NodeKind.ASSIGNMENT, NodeKind.INDEX, NodeKind.STRING)
        && has(tree.firstChild(statement), NodeKind.INDEX, NodeKind.LOCAL, NodeKind.STRING);
  }

  /** Whether a node is of this kind, and has just these children. */
  private boolean has(int node, NodeKind kind, NodeKind... children) {
    boolean matches = tree.is(node, kind) && tree.child(node, children.length) == NONE;
    for (int position = 0; matches && position < children.length; position++) {
      matches = tree.is(tree.child(node, position), children[position]);
    }
    return matches;
  }

  private void expect(boolean found, int statement, String shape) {
    if (!found) {
      int line = statement == NONE ? tree.endLine(ROOT) : tree.line(statement);
      throw SnapshotFormat.damaged(file, line, "expected `" + shape + "`");
    }
  }

  private String string(int node) {
    return new String(replace(tree.bytes(node), IN_PLACE_OF_ZERO, (byte) 0), UTF_8);
  }

  private static byte[] replace(byte[] bytes, byte from, byte to) {
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = bytes[at] == from ? to : bytes[at];
    }
    return bytes;
  }
}
