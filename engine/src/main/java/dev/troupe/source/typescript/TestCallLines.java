package dev.troupe.source.typescript;

import dev.troupe.luau.NodeKind;
import dev.troupe.luau.SyntaxTree;
import dev.troupe.project.files.Source;
import dev.troupe.source.syntax.SourceFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Pairs the calls of {@code describe}, {@code it} and {@code expect} in a module with those in its
 * source. It serves where the compiler cannot be asked for a source map, as with a transformer.
 */
public final class TestCallLines {
  private static final Pattern DECLARATIONS =
      Pattern.compile("[xf]?(describe|it|test)(SKIP|FOCUS|FIXME)?");
  private static final List<Pattern> FAMILIES = List.of(DECLARATIONS, Pattern.compile("expect"));

  private TestCallLines() {}

  /** By a module's line, the source's. Calls that do not pair up are left out. */
  public static NavigableMap<Integer, Integer> between(Source module, Source source) {
    var tree = SyntaxTree.parse(module.bytes());
    List<TypeScriptToken> tokens = Tokenizer.of(source.text());
    var lines = new TreeMap<Integer, Integer>();
    for (Pattern family : FAMILIES) {
      List<Integer> compiled = inLuau(tree, family);
      List<SourceFacts.TestCall> written = inTypeScript(tokens, family);
      for (int i = 0; compiled.size() == written.size() && i < compiled.size(); i++) {
        lines.putIfAbsent(compiled.get(i), written.get(i).line());
      }
    }
    return lines;
  }

  /** The calls in TypeScript that look as if they declare a test or a group. */
  public static List<SourceFacts.TestCall> declarationsIn(Source source) {
    return inTypeScript(Tokenizer.of(source.text()), DECLARATIONS);
  }

  private static List<Integer> inLuau(SyntaxTree tree, Pattern family) {
    var lines = new ArrayList<Integer>();
    for (int node = 0; node < tree.size(); node++) {
      if ((tree.is(node, NodeKind.GLOBAL) || tree.is(node, NodeKind.LOCAL))
          && family.matcher(tree.text(node)).matches()
          && tree.firstChild(tree.parent(node)) == node
          && (tree.is(tree.parent(node), NodeKind.CALL)
              || tree.is(tree.parent(node), NodeKind.MEMBER)
              || tree.is(tree.parent(node), NodeKind.METHOD))) {
        lines.add(tree.line(node));
      }
    }
    return lines;
  }

  private static List<SourceFacts.TestCall> inTypeScript(
      List<TypeScriptToken> tokens, Pattern family) {
    var calls = new ArrayList<SourceFacts.TestCall>();
    for (int i = 0; i + 1 < tokens.size(); i++) {
      TypeScriptToken token = tokens.get(i);
      if (token.kind() == TypeScriptToken.Kind.WORD
          && family.matcher(token.text()).matches()
          && (i == 0 || !tokens.get(i - 1).is("."))
          && Stream.of("(", ".", "<").anyMatch(tokens.get(i + 1)::is)) {
        calls.add(new SourceFacts.TestCall(token.text(), token.line(), false));
      }
    }
    return calls;
  }
}
