package dev.troupe.source.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import java.util.BitSet;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the comments that leave code out of coverage or of mutation, such as {@code -- coverage:
 * ignore next}.
 */
public final class IgnoreComments {
  public static final IgnoreComments COVERAGE = new IgnoreComments("coverage");
  public static final IgnoreComments MUTATE = new IgnoreComments("mutate");

  private final Pattern pattern;

  private IgnoreComments(String tool) {
    pattern =
        Pattern.compile(
            "--(?:\\[=*\\[)?[ \\t]*"
                + tool
                + ":?[ \\t]+ignore[ \\t]+(next|line|start|stop|file)\\b",
            Pattern.CASE_INSENSITIVE);
  }

  public BitSet linesOf(SyntaxTree tree, byte[] source) {
    // In this encoding a character's index is its byte's offset.
    String text = new String(source, ISO_8859_1);
    var lines = new BitSet();
    int line = 1;
    int counted = 0;
    int start = 0;
    int next = 0;
    for (Matcher comment = pattern.matcher(text); comment.find(); ) {
      line += newlines(text, counted, comment.start());
      counted = comment.start();
      while (next < tree.size() && (tree.start(next) < counted || isBareBlock(tree, next))) {
        next++;
      }
      if (isInString(tree, next - 1, counted)) {
        continue;
      }
      switch (comment.group(1).toLowerCase(Locale.ROOT)) {
        case "line" -> lines.set(line);
        case "start" -> start = start == 0 ? line : start;
        case "stop" -> {
          lines.set(start == 0 ? line + 1 : start, line + 1);
          start = 0;
        }
        case "file" -> lines.set(1, newlines(text, 0, text.length()) + 2);
        default -> {
          if (next < tree.size()) {
            lines.set(tree.line(next), tree.endLine(next) + 1);
          }
        }
      }
    }
    if (start != 0) {
      lines.set(start, line + newlines(text, counted, text.length()) + 1);
    }
    return lines;
  }

  /** Unlike {@code do ... end}, the body of a statement or function is not a thing of its own. */
  private static boolean isBareBlock(SyntaxTree tree, int node) {
    return tree.is(node, NodeKind.BLOCK) && !tree.is(tree.parent(node), NodeKind.BLOCK);
  }

  /** {@code before} is the last node that starts before the offset, or a block just after that. */
  private static boolean isInString(SyntaxTree tree, int before, int offset) {
    int node = before;
    while (node > SyntaxTree.ROOT && tree.start(node) >= offset) {
      node--;
    }
    while (node > SyntaxTree.ROOT && tree.end(node) <= offset) {
      node = tree.parent(node);
    }
    return tree.is(node, NodeKind.STRING) || tree.is(node, NodeKind.INTERPOLATION);
  }

  private static int newlines(String text, int from, int to) {
    return (int) text.substring(from, to).chars().filter(unit -> unit == '\n').count();
  }
}
