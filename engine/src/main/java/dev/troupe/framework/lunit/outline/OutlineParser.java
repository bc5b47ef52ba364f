package dev.troupe.framework.lunit.outline;

import dev.troupe.source.typescript.TypeScriptToken;
import dev.troupe.source.typescript.TypeScriptToken.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds classes and their decorated members. A member belongs to the nearest class that is open,
 * however many braces have gone missing in between, so one half-typed method hides no other.
 */
final class OutlineParser {
  private static final Set<String> MODIFIERS =
      Set.of(
          "export default abstract declare public private protected static readonly override async *"
              .split(" "));
  private static final Set<String> LUNIT_DECORATORS =
      Set.of(
          ("Test DisplayName Tag Disabled Skip Only Each Retry Repeat Timeout Order Negated"
                  + " Before BeforeEach BeforeAll After AfterEach AfterAll")
              .split(" "));

  /** A class or a member. */
  private static final class Declaration {
    final List<Decorator> decorators = new ArrayList<>();
    final List<Declaration> members = new ArrayList<>();
    String name = "";
    @Nullable String doc;
    @Nullable String parent;
    boolean isAbstract;
    int firstLine;
    int line;

    /** How many braces are open around it. */
    int depth;

    Stream<Decorator> all(String decorator) {
      return decorators.stream().filter(found -> found.name().equals(decorator));
    }

    boolean has(String decorator) {
      return all(decorator).findAny().isPresent();
    }
  }

  private final List<TypeScriptToken> tokens;
  private final List<Declaration> classes = new ArrayList<>();
  private final Deque<Declaration> open = new ArrayDeque<>();
  private boolean hasUnnamed;
  private int at;
  private int depth;

  OutlineParser(List<TypeScriptToken> tokens) {
    this.tokens = tokens;
  }

  Outline parse() {
    while (peek(0).kind() != Kind.END) {
      TypeScriptToken token = peek(0);
      if (token.is("@") || token.is("class") || token.kind() == Kind.DOC || isModifier()) {
        declaration();
      } else {
        pass(token);
        at++;
      }
    }

    classes.removeIf(
        found -> found.decorators.isEmpty() && found.members.isEmpty() && found.parent == null);
    List<Outline.TestClass> outlined = classes.stream().map(this::classOf).toList();
    boolean conclusive =
        !hasUnnamed
            && outlined.stream().anyMatch(found -> !found.tests().isEmpty())
            && classes.stream().allMatch(OutlineParser::isPlain);
    return new Outline(outlined, conclusive);
  }

  private void pass(TypeScriptToken token) {
    if (token.is("{")) {
      depth++;
    } else if (token.is("}")) {
      depth = Math.max(depth - 1, 0);
      while (!open.isEmpty() && open.getFirst().depth >= depth) {
        open.removeFirst();
      }
    }
  }

  private void declaration() {
    var found = new Declaration();
    int column = peek(0).column();
    while (peek(0).is("@") || peek(0).kind() == Kind.DOC || isModifier()) {
      TypeScriptToken token = tokens.get(at++);
      if (token.kind() == Kind.DOC) {
        found.doc = prose(token.text());
        continue;
      }
      found.firstLine = found.firstLine == 0 ? token.line() : found.firstLine;
      found.isAbstract |= token.is("abstract");
      if (token.is("@")) {
        found.decorators.add(decorator(token));
      }
    }
    boolean isClass = peek(0).is("class") && (peek(1).kind() == Kind.WORD || peek(1).is("{"));
    at += peek(0).is("class") ? 1 : 0;
    found.name = peek(0).kind() == Kind.WORD || peek(0).kind() == Kind.STRING ? peek(0).text() : "";
    found.line = peek(0).line();
    found.firstLine = found.firstLine == 0 ? found.line : found.firstLine;
    if (isClass) {
      openClass(found, depth == 0 || column == 0);
    } else if (!found.decorators.isEmpty() && !found.name.isEmpty()) {
      addMember(found);
    } else {
      hasUnnamed |= !found.decorators.isEmpty();
    }
  }

  private void openClass(Declaration found, boolean isTopLevel) {
    if (isTopLevel) {

      open.clear();
      depth = 0;
    }
    boolean isNamed = !found.name.isEmpty() && !found.name.equals("extends");
    // Type arguments may hold braces, and an `extends` of their own.
    for (int angles = 0; peek(0).kind() != Kind.END && !peek(0).is("@"); at++) {
      angles += peek(0).is("<") ? 1 : peek(0).is(">") && !peek(-1).is("=") ? -1 : 0;
      if (angles <= 0 && peek(0).is("{")) {
        break;
      } else if (angles <= 0 && peek(0).is("extends")) {
        found.parent = peek(1).text();
      }
    }
    found.depth = depth;
    open.push(found);
    if (isTopLevel && isNamed) {
      classes.add(found);
    }
  }

  private void addMember(Declaration found) {
    if (open.isEmpty() && !classes.isEmpty()) {
      open.push(classes.getLast());
    }
    Declaration owner = open.peek();
    if (owner != null) {
      owner.members.add(found);
      found.depth = depth = owner.depth + 1;
    }
  }

  private Decorator decorator(TypeScriptToken sign) {
    String name = "";
    while (peek(0).line() == sign.line()
        && (peek(0).is(".") || (peek(0).kind() == Kind.WORD && peek(-1).kind() == Kind.SIGN))) {
      name = tokens.get(at++).text();
    }
    if (peek(0).is("<")) {
      var _ = enclosed(token -> token.is("<") ? 1 : token.is(">") ? -1 : 0, sign);
    }
    return new Decorator(
        name,
        peek(0).is("(") ? Decorator.split(enclosed(TypeScriptToken::nesting, sign)) : List.of());
  }

  /**
   * Passes a bracketed stretch. One that never closes is taken to end with the decorator's line.
   */
  private List<TypeScriptToken> enclosed(
      ToIntFunction<TypeScriptToken> nesting, TypeScriptToken sign) {
    int start = at;
    for (int brackets = 0; peek(0).kind() != Kind.END && !peek(0).is("@"); ) {
      brackets += nesting.applyAsInt(tokens.get(at++));
      if (brackets == 0 && (peek(-1).is(")") || peek(-1).is(">"))) {
        return tokens.subList(start + 1, at - 1).stream()
            .filter(token -> token.kind() != Kind.DOC)
            .toList();
      } else if (brackets == 0) {
        break;
      }
    }
    int end = at;
    for (at = start + 1; at < end && peek(0).line() == sign.line(); ) {
      at++;
    }
    return List.of();
  }

  private boolean isModifier() {
    return peek(0).kind() != Kind.STRING
        && MODIFIERS.contains(peek(0).text())
        && (peek(1).kind() == Kind.WORD
            || peek(1).kind() == Kind.STRING
            || peek(1).is("@")
            || peek(1).is("*"));
  }

  private TypeScriptToken peek(int offset) {
    return tokens.get(Math.clamp(at + (long) offset, 0, tokens.size() - 1));
  }

  private Outline.TestClass classOf(Declaration found) {
    return new Outline.TestClass(
        headerOf(found),
        found.isAbstract || classes.stream().anyMatch(other -> found.name.equals(other.parent)),
        found.members.stream()
            .map(
                method ->
                    new Outline.Method(
                        headerOf(method),
                        method.has("Test"),
                        method.all("Each").findFirst().map(Decorator::rows).orElse(List.of())))
            .toList());
  }

  private static Outline.Header headerOf(Declaration found) {
    return new Outline.Header(
        found.name,
        found.firstLine,
        found.line,
        found.all("DisplayName").flatMap(name -> name.strings().stream()).findFirst().orElse(null),
        found.doc,
        found.all("Tag").flatMap(tag -> tag.strings().stream()).toList(),
        found.has("Disabled") || found.all("Skip").anyMatch(Decorator::startsWithTrue),
        found.has("Only"));
  }

  private static boolean isPlain(Declaration found) {
    return found.parent == null
        && !found.isAbstract
        && found.decorators.stream().map(Decorator::name).allMatch(LUNIT_DECORATORS::contains)
        && Stream.concat(found.all("Tag"), found.all("DisplayName"))
            .allMatch(Decorator::hasOnlyStrings)
        && found.members.stream().allMatch(OutlineParser::isPlain);
  }

  private static @Nullable String prose(String comment) {
    String text =
        comment
            .lines()
            .map(line -> line.strip().replaceFirst("^\\*+", "").strip())
            .takeWhile(line -> !line.startsWith("@"))
            .filter(line -> !line.isEmpty())
            .collect(Collectors.joining(" "));
    return text.isEmpty() ? null : text;
  }
}
