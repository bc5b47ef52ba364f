package dev.troupe.source.graph;

import static java.util.Objects.requireNonNull;

import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Instances that Luau source requires, where it spells out the way from {@code script} or
 * {@code game}, perhaps through locals that are set once.
 */
final class InstanceScanner {
  /** The first step is {@link #SCRIPT} or {@link #GAME}; the others name children, or are below. */
  record Way(List<String> steps) {}

  /**
   * What one file requires.
   *
   * @param handled the Instances that it does something else with, such as list or pass on
   * @param dynamic whether it could require or read any other script
   */
  record Requires(List<Way> ways, List<String> strings, Set<Way> handled, boolean dynamic) {}

  static final String SCRIPT = "script";
  static final String GAME = "game";
  static final String PARENT = "Parent";

  /** Comes before the name of an ancestor, which no name of a file can. */
  static final String ANCESTOR = "/";

  private static final ContentCache<Requires> SCANNED =
      new ContentCache<>(
          8 << 20,
          found -> 128 + 256L * (found.ways.size() + found.strings.size() + found.handled.size()));

  private static final Pattern TOKEN =
      Pattern.compile(
          """
          (?:--)?\\[(=*)\\[(?s:.*?)(?:\\]\\1\\]|\\z) | --.*
          | "(?:[^"\\\\]++|\\\\(?s:.))*+" | '(?:[^'\\\\]++|\\\\(?s:.))*+' | `(?:[^`\\\\]++|\\\\(?s:.))*+`
          | \\w+ | :: | \\.\\. | [=~<>]= | \\S
          """,
          Pattern.COMMENTS | Pattern.UNIX_LINES);

  private static final Set<String> REQUIRES = Set.of("require", "requireActual");
  private static final Set<String> LOOKUPS = Set.of("FindFirstChild", "GetService", "WaitForChild");

  /** After a way, these make it only the start of an expression. */
  private static final Set<String> CONTINUATIONS = Set.of("and", "or", "(", "[", ":", ".", "..");

  private final List<String> tokens;
  private int at;

  /** The way that each name stands for, or null if it stands for anything else anywhere. */
  private final Map<String, @Nullable Way> locals = new HashMap<>();

  private InstanceScanner(String text) {
    tokens =
        TOKEN
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .filter(token -> !token.startsWith("--"))
            .toList();
    locals.put(SCRIPT, new Way(List.of(SCRIPT)));
    locals.put(GAME, new Way(List.of(GAME)));
    locals.put("workspace", new Way(List.of(GAME, "Workspace")));
  }

  static Requires scan(Source source) {
    return SCANNED.get(source, content -> new InstanceScanner(content.text()).requires());
  }

  private Requires requires() {
    // A name that is set again further down spoils the locals that were made from it.
    bindNames();
    bindNames();
    var ways = new ArrayList<Way>();
    var strings = new ArrayList<String>();
    var handled = new HashSet<Way>();
    boolean dynamic = false;
    for (int index = 0; index < tokens.size() && !dynamic; index++) {
      String token = token(index);
      if (REQUIRES.contains(token)) {
        boolean isInParentheses = token(index + 1).equals("(");
        String string = text(index + (isInParentheses ? 2 : 1));
        Way way = isInParentheses ? way(index + 2) : null;
        if (string != null && (!isInParentheses || token(index + 3).equals(")"))) {
          strings.add(string);
        } else if (way != null && isAtEnd()) {
          ways.add(way);
          index = at - 1;
        } else {
          dynamic = true;
        }
      } else if (token.equals("local") && locals.get(token(index + 1)) != null) {
        // The way counts wherever its name is used.
        var _ = way(valueOf(index + 1));
        index = Math.max(index, at - 1);
      } else if (!token(index - 1).equals(".") && locals.get(token) != null) {
        handled.add(requireNonNull(way(index)));
      } else {
        dynamic =
            token.equals("loadstring")
                || (token.equals("Source") && token(index - 1).equals("."))
                || "require".equals(text(index))
                || (token.startsWith("`") && token.contains("require("));
      }
    }
    return new Requires(ways, strings, handled, dynamic);
  }

  private void bindNames() {
    // The token that ends the list of parameters or loop variables that is being read.
    Set<String> listEnds = Set.of();
    for (int index = 0; index < tokens.size(); index++) {
      String name = token(index);
      String before = token(index - 1);
      if (listEnds.contains(name)) {
        listEnds = Set.of();
      } else if (name.equals("function") || name.equals("for")) {
        listEnds = name.equals("for") ? Set.of("in", "=") : Set.of(")");
      } else if (before.equals("local")) {
        Way way = token(valueOf(index) - 1).equals("=") ? way(valueOf(index)) : null;
        bind(name, way != null && isAtEnd() ? way : null);
      } else if (listEnds.isEmpty() && token(index + 1).equals("=")) {
        spoilTargets(index);
      } else if (!listEnds.isEmpty()
          && (before.equals("(") || before.equals(",") || before.equals("for"))) {
        bind(name, null);
      }
    }
  }

  /** Where the value of a local would start, if it is declared alone. */
  private int valueOf(int name) {
    return name + (token(name + 1).equals(":") ? 4 : 2);
  }

  /** Spoils the names in the list that ends at {@code last}, before an equals sign. */
  private void spoilTargets(int last) {
    for (int index = last;
        !token(index - 1).equals(".") && !token(index - 1).equals(":");
        index -= 2) {
      bind(token(index), null);
      if (!token(index - 1).equals(",")) {
        return;
      }
    }
  }

  private void bind(String name, @Nullable Way way) {
    boolean isSame = !locals.containsKey(name) || (way != null && way.equals(locals.get(name)));
    locals.put(name, isSame ? way : null);
  }

  /** Reads the way that starts at a token, if one does, and leaves {@link #at} after it. */
  private @Nullable Way way(int index) {
    Way start = locals.get(token(index));
    if (start == null) {
      return null;
    }
    var steps = new ArrayList<>(start.steps);
    for (at = index + 1; ; ) {
      String key = text(at + 1);
      String argument = token(at).equals(":") && token(at + 4).equals(")") ? text(at + 3) : null;
      if (token(at).equals(".")) {
        steps.add(token(at + 1));
        at += 2;
      } else if (token(at).equals("[") && key != null && token(at + 2).equals("]")) {
        steps.add(key);
        at += 3;
      } else if (argument != null && LOOKUPS.contains(token(at + 1))) {
        steps.add(argument);
        at += 5;
      } else if (argument != null && token(at + 1).equals("FindFirstAncestor")) {
        steps.add(ANCESTOR + argument);
        at += 5;
      } else {
        return new Way(steps);
      }
    }
  }

  /** Whether the way that was just read is the whole expression, but for a cast to a named type. */
  private boolean isAtEnd() {
    return !CONTINUATIONS.contains(token(token(at).equals("::") ? at + 2 : at));
  }

  /** The text of a token that is a plain string. */
  private @Nullable String text(int index) {
    String token = token(index);
    boolean isQuoted = token.length() > 1 && (token.startsWith("\"") || token.startsWith("'"));
    return isQuoted && !token.contains("\\") ? token.substring(1, token.length() - 1) : null;
  }

  private String token(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : "";
  }
}
