package dev.troupe.luau;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Source as Luau's own parser reads it. Any number of threads may share one.
 *
 * <p>A node is a number. Nodes are in source order, each before its descendants, so a loop from 0
 * to {@link #size} visits them all and needs no recursion. {@link NodeKind} lists each one's
 * children.
 *
 * <p>Source with a syntax error gives what the parser recovered. That is an empty block if it has
 * 100 errors, or nests deeper than Luau allows or than 2,000 nodes.
 */
public final class SyntaxTree {
  /** The block that is the whole file. */
  public static final int ROOT = 0;

  /** Stands for a node that is not there. */
  public static final int NONE = -1;

  /** The first thing wrong with the source. */
  public record SyntaxError(int line, String message) {}

  private static final NodeKind[] KINDS = NodeKind.values();

  // The layout of Node in syntax_tree.cpp, which starts with the kind.
  private static final int PARENT = 1;
  private static final int AFTER = 2;
  private static final int START = 3;
  private static final int END = 4;
  private static final int LINE = 5;
  private static final int END_LINE = 6;
  private static final int VALUE = 7;
  private static final int ASSIGNED = 8;
  private static final int FIELDS = 9;

  private final int[] nodes;
  private final int[] stringStarts;
  private final byte[] stringBytes;
  private final @Nullable String[] decoded;
  private final CodeTraits traits;
  private final @Nullable SyntaxError error;

  private SyntaxTree(long address) {
    // The counts of nodes, strings and their bytes; the traits; the error's line and string.
    int[] header = Shim.readInts(address, 6);
    long at = address + 4L * header.length;
    nodes = Shim.readInts(at, Math.multiplyExact(header[0], FIELDS));
    at += 4L * nodes.length;
    stringStarts = Shim.readInts(at, header[1] + 1);
    stringBytes = Shim.read(at + 4L * stringStarts.length, header[2]);
    decoded = new String[header[1]];
    traits = CodeTraits.of(header[3]);
    error = header[5] == NONE ? null : new SyntaxError(header[4], string(header[5]));
  }

  /** A first line that starts with {@code #!} is a comment, as it is to Lune and Lute. */
  public static SyntaxTree parse(byte[] source) {
    try (var arena = Arena.ofConfined()) {
      var copy = arena.allocate(source.length + 1L).copyFrom(MemorySegment.ofArray(source));
      if (source.length >= 2 && source[0] == '#' && source[1] == '!') {
        copy.asSlice(0, 2).fill((byte) '-');
      }
      long address = Shim.call(Shim.PARSE, copy.address(), source.length, 0);
      if (address == 0) {
        throw new LuauException("not enough memory to parse " + source.length + " bytes of Luau");
      }
      try {
        return new SyntaxTree(address);
      } finally {
        Shim.call(Shim.RELEASE_TREE, address, 0, 0);
      }
    }
  }

  public @Nullable SyntaxError error() {
    return error;
  }

  public CodeTraits traits() {
    return traits;
  }

  /** The number of nodes. */
  public int size() {
    return nodes.length / FIELDS;
  }

  public NodeKind kind(int node) {
    return KINDS[nodes[node * FIELDS]];
  }

  /** Whether the node, which may be {@link #NONE}, is of this kind. */
  public boolean is(int node, NodeKind kind) {
    return node != NONE && kind(node) == kind;
  }

  public int parent(int node) {
    return nodes[node * FIELDS + PARENT];
  }

  /** The number that follows those of all the node's descendants. */
  public int after(int node) {
    return nodes[node * FIELDS + AFTER];
  }

  public int firstChild(int node) {
    return node + 1 < after(node) ? node + 1 : NONE;
  }

  public int nextSibling(int node) {
    return node != ROOT && after(node) < after(parent(node)) ? after(node) : NONE;
  }

  /** The child at a position that counts from 0, or {@link #NONE}. */
  public int child(int node, int position) {
    int child = firstChild(node);
    for (int skipped = 0; skipped < position && child != NONE; skipped++) {
      child = nextSibling(child);
    }
    return child;
  }

  /** The offset of the node's first byte. */
  public int start(int node) {
    return nodes[node * FIELDS + START];
  }

  /** The offset just past the node's last byte. */
  public int end(int node) {
    return nodes[node * FIELDS + END];
  }

  /** The line on which the node starts, counting from 1. */
  public int line(int node) {
    return nodes[node * FIELDS + LINE];
  }

  public int endLine(int node) {
    return nodes[node * FIELDS + END_LINE];
  }

  /** The node's name, string or operator, or empty. Invalid UTF-8 is replaced. */
  public String text(int node) {
    int string = stringOf(node);
    return string == NONE ? "" : string(string);
  }

  /** The {@link #text} exactly, as a Luau string need not be UTF-8. */
  public byte[] bytes(int node) {
    int string = stringOf(node);
    return string == NONE
        ? new byte[0]
        : Arrays.copyOfRange(stringBytes, stringStarts[string], stringStarts[string + 1] - 1);
  }

  /** Every {@link #text} of the tree, each followed by a zero, for searching. */
  public String allText() {
    int end = stringStarts[decoded.length - (error == null ? 0 : 1)];
    return new String(stringBytes, 0, end, UTF_8);
  }

  /** The {@code BINDING} to which a {@code LOCAL} refers. */
  public int binding(int local) {
    return nodes[local * FIELDS + VALUE];
  }

  /** Whether an expression is the target of an assignment, or a binding is ever set again. */
  public boolean isAssigned(int node) {
    return nodes[node * FIELDS + ASSIGNED] != 0;
  }

  /** The expression that a declaration pairs with a binding, or {@link #NONE}. */
  public int initialValue(int binding) {
    int statement = parent(binding);
    if (!is(statement, NodeKind.DECLARATION) && !is(statement, NodeKind.LOCAL_FUNCTION)) {
      return NONE;
    }
    int firstValue = binding;
    while (is(firstValue, NodeKind.BINDING)) {
      firstValue = nextSibling(firstValue);
    }
    // Bindings have no children, so their numbers are consecutive.
    return firstValue == NONE ? NONE : child(statement, firstValue + binding - 2 * (statement + 1));
  }

  /** The expression inside any parentheses and casts. {@link #NONE} gives itself. */
  public int unwrap(int node) {
    int inner = node;
    while (is(inner, NodeKind.GROUP) || is(inner, NodeKind.CAST)) {
      inner = firstChild(inner);
    }
    return inner;
  }

  private int stringOf(int node) {
    return nodes[(kind(node) == NodeKind.LOCAL ? binding(node) : node) * FIELDS + VALUE];
  }

  private String string(int number) {
    String string = decoded[number];
    if (string == null) {
      int start = stringStarts[number];
      string = new String(stringBytes, start, stringStarts[number + 1] - 1 - start, UTF_8);
      decoded[number] = string;
    }
    return string;
  }
}
