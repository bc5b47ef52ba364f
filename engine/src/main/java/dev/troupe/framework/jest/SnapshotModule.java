package dev.troupe.framework.jest;

import static dev.troupe.luau.SyntaxTree.NONE;
import static dev.troupe.luau.SyntaxTree.ROOT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/**
 * Reads the strings that a snapshot module exports, so that none of it has to run. It follows
 * locals, table constructors, assignments to fields, {@code ..} and {@code table.freeze}.
 */
final class SnapshotModule {
  /** A snapshot may hold a zero byte, at which Luau stops reading. UTF-8 never uses this one. */
  private static final byte IN_PLACE_OF_ZERO = (byte) 0xFF;

  private sealed interface Value {}

  private record Text(String text) implements Value {}

  private record Table(Map<String, String> fields) implements Value {}

  private final String file;
  private final SyntaxTree tree;
  private final Map<String, Value> locals = new HashMap<>();
  private long joinedLength;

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
    for (int node = tree.firstChild(ROOT); node != NONE; node = tree.nextSibling(node)) {
      int first = tree.firstChild(node);
      boolean isPair = tree.child(node, 1) != NONE && tree.child(node, 2) == NONE;
      if (tree.is(node, NodeKind.RETURN) && first != NONE) {
        return table(first);
      } else if (isPair && tree.is(node, NodeKind.DECLARATION)) {
        locals.put(tree.text(first), value(tree.child(node, 1)));
      } else if (isPair && tree.is(node, NodeKind.ASSIGNMENT)) {
        assign(first, tree.child(node, 1));
      } else if (!tree.is(node, NodeKind.TYPE)) {
        throw expected(node, "exports[\"name\"] = \"text\"");
      }
    }
    throw SnapshotFormat.damaged(file, tree.endLine(ROOT), "expected `return exports`");
  }

  private void assign(int target, int value) {
    switch (tree.kind(target)) {
      case LOCAL -> locals.put(tree.text(target), value(value));
      case MEMBER -> table(tree.firstChild(target)).put(tree.text(target), text(value));
      case INDEX -> table(tree.firstChild(target)).put(text(tree.child(target, 1)), text(value));
      default -> throw expected(target, "exports[\"name\"] = \"text\"");
    }
  }

  private Value value(int node) {
    int first = tree.firstChild(node);
    return switch (tree.kind(node)) {
      case STRING ->
          new Text(new String(replace(tree.bytes(node), IN_PLACE_OF_ZERO, (byte) 0), UTF_8));
      case GROUP, CAST -> value(first);
      case TABLE -> constructed(node);
      default -> {
        Value known = tree.is(node, NodeKind.LOCAL) ? locals.get(tree.text(node)) : null;
        if (known != null) {
          yield known;
        } else if (tree.is(node, NodeKind.INTERPOLATION) && first == NONE) {
          yield new Text(tree.text(node));
        } else if (tree.is(node, NodeKind.BINARY) && tree.text(node).equals("..")) {
          yield joined(node);
        } else if (isFreeze(node)) {
          yield value(tree.child(node, 1));
        }
        throw expected(node, "\"text\"");
      }
    };
  }

  private Value joined(int node) {
    var parts = new ArrayList<String>();
    int rest = node;
    for (; tree.is(rest, NodeKind.BINARY) && tree.text(rest).equals(".."); ) {
      parts.add(text(tree.firstChild(rest)));
      rest = tree.child(rest, 1);
    }
    parts.add(text(rest));
    // Each line of a module could double a text.
    joinedLength += parts.stream().mapToLong(String::length).sum();
    if (joinedLength > TextFile.MAX_BYTES) {
      throw SnapshotFormat.damaged(file, tree.line(node), "its texts pass the limit of 64 MiB");
    }
    return new Text(String.join("", parts));
  }

  private boolean isFreeze(int node) {
    return tree.is(node, NodeKind.CALL)
        && tree.is(tree.firstChild(node), NodeKind.MEMBER)
        && tree.text(tree.firstChild(node)).equals("freeze")
        && tree.child(node, 1) != NONE;
  }

  private Value constructed(int node) {
    var fields = new HashMap<String, String>();
    for (int item = tree.firstChild(node); item != NONE; item = tree.nextSibling(item)) {
      if (tree.child(item, 1) == NONE) {
        throw expected(item, "[\"name\"] = \"text\"");
      }
      fields.put(text(tree.firstChild(item)), text(tree.child(item, 1)));
    }
    return new Table(fields);
  }

  private String text(int node) {
    if (value(node) instanceof Text(String text)) {
      return text;
    }
    throw expected(node, "\"text\"");
  }

  private Map<String, String> table(int node) {
    if (value(node) instanceof Table(Map<String, String> fields)) {
      return fields;
    }
    throw expected(node, "exports");
  }

  private ToolError expected(int node, String shape) {
    return SnapshotFormat.damaged(file, tree.line(node), "expected `" + shape + "`");
  }

  private static byte[] replace(byte[] bytes, byte from, byte to) {
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = bytes[at] == from ? to : bytes[at];
    }
    return bytes;
  }
}
