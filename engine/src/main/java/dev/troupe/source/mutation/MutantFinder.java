package dev.troupe.source.mutation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.troupe.input.ToolError;
import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import dev.troupe.model.result.Mutant;
import dev.troupe.project.files.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the mutants of one file in its syntax tree. Each of them is valid Luau. */
public final class MutantFinder {
  private static final Map<String, List<String>> COMPARISONS =
      Map.of(
          "<",
          List.of("<=", ">="),
          "<=",
          List.of("<", ">"),
          ">",
          List.of(">=", "<="),
          ">=",
          List.of(">", "<"),
          "==",
          List.of("~="),
          "~=",
          List.of("=="));
  private static final Map<String, String> ARITHMETIC =
      Map.of("+", "-", "-", "+", "*", "/", "/", "*", "//", "*", "%", "*", "^", "*");
  private static final Pattern COMMENT = Pattern.compile("--(?:\\[(=*)\\[(?s:.*?)]\\1]|.*)");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d{1,15}");

  private final String path;
  private final SyntaxTree tree;

  /** The source with a character for each byte, so that offsets agree. */
  private final String text;

  private final List<Mutant> found = new ArrayList<>();

  private MutantFinder(String path, Source source) {
    this.path = path;
    tree = SyntaxTree.parse(source.bytes());
    text = new String(source.bytes(), ISO_8859_1);
  }

  /** In source order. Throws a {@link ToolError} if the file is not valid Luau. */
  public static List<Mutant> in(String path, Source source) {
    return new MutantFinder(path, source).find();
  }

  private List<Mutant> find() {
    SyntaxTree.SyntaxError error = tree.error();
    if (error != null) {
      throw new ToolError(
          "cannot mutate %s:%d: %s; mend it, or name other paths"
              .formatted(path, error.line(), error.message()));
    }
    for (int node = 0; node < tree.size(); ) {
      // Breaking a require only shows that the module is loaded.
      if (isRequire(node)) {
        node = tree.after(node);
      } else {
        visit(node++);
      }
    }
    found.sort(Comparator.comparingInt(Mutant::start));
    return found;
  }

  private boolean isRequire(int node) {
    int callee = tree.is(node, NodeKind.CALL) ? tree.firstChild(node) : SyntaxTree.NONE;
    return tree.is(callee, NodeKind.GLOBAL) && tree.text(callee).equals("require");
  }

  private void visit(int node) {
    switch (tree.kind(node)) {
      case BINARY -> operator(node, "");
      case UNARY -> {
        if (!tree.text(node).equals("#")) {
          add(
              node,
              tree.text(node).equals("not") ? "BooleanLiteral" : "UnaryOperator",
              tree.start(node),
              tree.start(node) + tree.text(node).length(),
              "");
        }
      }
      case IF, IF_EXPRESSION -> {
        condition(tree.firstChild(node), "true");
        condition(tree.firstChild(node), "false");
      }
      case WHILE -> condition(tree.firstChild(node), "false");
      case REPEAT -> condition(tree.child(node, 1), "true");
      case TRUE -> replace(node, "BooleanLiteral", "false");
      case FALSE -> replace(node, "BooleanLiteral", "true");
      case NUMBER ->
          replace(
              node,
              "NumberLiteral",
              WHOLE_NUMBER.matcher(textOf(node)).matches()
                  ? Long.toString(Long.parseLong(textOf(node)) + 1)
                  : "(" + textOf(node) + " + 1)");
      case STRING -> {
        // The key in `{ key = 1 }` has no quotes.
        if ("\"'[".indexOf(text.charAt(tree.start(node))) >= 0) {
          replace(node, "StringLiteral", tree.text(node).isEmpty() ? "\"mutant\"" : "\"\"");
        }
      }
      case CALL_STATEMENT -> remove(node, "RemovedCall");
      case ASSIGNMENT -> remove(node, "RemovedAssignment");
      case COMPOUND_ASSIGNMENT -> {
        operator(node, "=");
        remove(node, "RemovedAssignment");
      }
      case RETURN -> returned(node);
      default -> {}
    }
  }

  private void operator(int node, String suffix) {
    String operator = tree.text(node);
    int from = tree.end(tree.firstChild(node));
    String gap =
        COMMENT
            .matcher(text.substring(from, tree.start(tree.child(node, 1))))
            .replaceAll(comment -> " ".repeat(comment.group().length()));
    int start = from + gap.indexOf(operator);
    int end = start + operator.length() + suffix.length();
    for (String other : COMPARISONS.getOrDefault(operator, List.of())) {
      // After a type, as in `x :: number < 3`, Luau reads `<` as opening its parameters.
      if (!other.equals("<") || !endsWithType(tree.firstChild(node))) {
        add(node, "EqualityOperator", start, end, other);
      }
    }
    if (ARITHMETIC.containsKey(operator)) {
      add(
          node,
          suffix.isEmpty() ? "ArithmeticOperator" : "AssignmentOperator",
          start,
          end,
          ARITHMETIC.get(operator) + suffix);
    } else if (operator.equals("and") || operator.equals("or")) {
      add(node, "LogicalOperator", start, end, operator.equals("and") ? "or" : "and");
    }
  }

  private boolean endsWithType(int expression) {
    return IntStream.range(expression, tree.after(expression))
        .anyMatch(node -> tree.is(node, NodeKind.CAST) && tree.end(node) == tree.end(expression));
  }

  private void condition(int node, String value) {
    if (!tree.is(node, NodeKind.TRUE) && !tree.is(node, NodeKind.FALSE)) {
      replace(node, "ConditionalExpression", value);
    }
  }

  /** What a module itself returns is left alone, and a constant has its own mutant. */
  private void returned(int statement) {
    if (tree.parent(statement) == SyntaxTree.ROOT) {
      return;
    }
    for (int value = tree.firstChild(statement);
        value != SyntaxTree.NONE;
        value = tree.nextSibling(value)) {
      switch (tree.kind(tree.unwrap(value))) {
        case NIL, TRUE, FALSE, NUMBER, STRING -> {}
        default -> replace(value, "ReturnValue", "nil");
      }
    }
  }

  private void remove(int statement, String kind) {
    int next = tree.end(statement);
    while (next < text.length() && Character.isWhitespace(text.charAt(next))) {
      next++;
    }
    int sibling = tree.nextSibling(statement);
    // A semicolon cannot stand alone, and a parenthesis would continue the statement before.
    boolean needsFiller =
        text.startsWith(";", next)
            || (sibling != SyntaxTree.NONE && text.charAt(tree.start(sibling)) == '(');
    replace(statement, kind, needsFiller ? "do end" : "");
  }

  private void replace(int node, String kind, String replacement) {
    add(node, kind, tree.start(node), tree.end(node), replacement);
  }

  private void add(int node, String kind, int start, int end, String replacement) {
    int statement = node;
    while (!tree.is(tree.parent(statement), NodeKind.BLOCK)) {
      statement = tree.parent(statement);
    }
    int line = tree.line(node);
    for (int i = tree.start(node); i < start; i++) {
      line += text.charAt(i) == '\n' ? 1 : 0;
    }
    found.add(
        new Mutant(
            path,
            kind,
            start,
            end,
            spaced(
                text.substring(Math.max(start - 1, 0), start),
                replacement,
                text.substring(end, Math.min(end + 1, text.length()))),
            line,
            tree.line(statement)));
  }

  /**
   * Keeps a replacement from running into its neighbours, as in {@code if(x)then} or {@code a+-b}.
   */
  private static String spaced(String before, String replacement, String after) {
    if (replacement.isEmpty()) {
      return joins(before, after) ? " " : "";
    }
    return (joins(before, replacement) ? " " : "")
        + replacement
        + (joins(replacement, after) ? " " : "");
  }

  private static boolean joins(String left, String right) {
    return !left.isEmpty()
        && !right.isEmpty()
        && (left.substring(left.length() - 1) + right.charAt(0)).matches("\\w\\w|--");
  }

  private String textOf(int node) {
    return text.substring(tree.start(node), tree.end(node));
  }
}
