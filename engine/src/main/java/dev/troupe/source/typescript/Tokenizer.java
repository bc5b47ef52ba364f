package dev.troupe.source.typescript;

import dev.troupe.source.typescript.TypeScriptToken.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits TypeScript into tokens, whatever state it is in. roblox-ts has no regular expressions, so
 * a slash is only ever a sign or a comment.
 */
public final class Tokenizer {
  private static final Pattern CODE_ESCAPE =
      Pattern.compile("x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|u\\{(\\p{XDigit}{1,5})}");

  private final String text;
  private final List<TypeScriptToken> tokens = new ArrayList<>();

  /** For each open brace, whether a template goes on after it closes. */
  private final Deque<Boolean> braces = new ArrayDeque<>();

  private int at;
  private int counted;
  private int line = 1;
  private int lineStart;

  private Tokenizer(String text) {
    this.text = text;
  }

  /** The last token is always {@link Kind#END}. */
  public static List<TypeScriptToken> of(String source) {
    var tokenizer = new Tokenizer(source.replace("\r\n", "\n").replace('\r', '\n'));
    while (tokenizer.at < tokenizer.text.length()) {
      tokenizer.next();
    }
    tokenizer.add(Kind.END, "", tokenizer.text.length());
    return tokenizer.tokens;
  }

  private void next() {
    int start = at;
    char first = text.charAt(at++);
    if (Character.isJavaIdentifierPart(first) && !Character.isIdentifierIgnorable(first)) {
      while (at < text.length() && Character.isJavaIdentifierPart(text.charAt(at))) {
        at++;
      }
      add(Kind.WORD, text.substring(start, at), start);
    } else if (text.startsWith("//", start)) {
      skipPast("\n", start);
    } else if (text.startsWith("/*", start)) {
      skipPast("*/", start + 2);
      if (text.startsWith("/**", start) && at - start > 4) {
        add(Kind.DOC, text.substring(start + 3, at - 2), start);
      }
    } else if (first == '"' || first == '\'' || first == '`') {
      quoted(first, start);
    } else if (first == '}' && Boolean.TRUE.equals(braces.poll())) {
      quoted('`', start);
    } else if (!Character.isWhitespace(first) && !Character.isSpaceChar(first)) {
      if (first == '{') {
        braces.push(false);
      }
      add(Kind.SIGN, String.valueOf(first), start);
    }
  }

  private void quoted(char quote, int start) {
    var value = new StringBuilder();
    while (at < text.length() && (quote == '`' || text.charAt(at) != '\n')) {
      char next = text.charAt(at++);
      if (next == quote) {
        if (text.charAt(start) == quote) {
          add(Kind.STRING, value.toString(), start);
        }
        return;
      } else if (quote == '`' && text.startsWith("${", at - 1)) {
        at++;
        braces.push(true);
        add(Kind.TEMPLATE, "", start);
        return;
      }
      value.append(next == '\\' && at < text.length() ? escaped() : String.valueOf(next));
    }
    // A quote that never closes is half typed, or an apostrophe in JSX text.
    at = start + 1;
  }

  private String escaped() {
    Matcher code = CODE_ESCAPE.matcher(text).region(at, text.length());
    if (code.lookingAt()) {
      at = code.end();
      return Character.toString(Integer.parseInt(code.group().replaceAll("[xu{}]", ""), 16));
    }
    char letter = text.charAt(at++);
    int known = "nrtbfv0".indexOf(letter);
    return letter == '\n'
        ? ""
        : String.valueOf(known < 0 ? letter : "\n\r\t\b\f\13\0".charAt(known));
  }

  private void skipPast(String ending, int from) {
    int found = text.indexOf(ending, from);
    at = found < 0 ? text.length() : found + ending.length();
  }

  private void add(Kind kind, String value, int start) {
    for (; counted < start; counted++) {
      if (text.charAt(counted) == '\n') {
        line++;
        lineStart = counted + 1;
      }
    }
    tokens.add(new TypeScriptToken(kind, value, line, start - lineStart));
  }
}
