package dev.troupe.source.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Source;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the requires in Luau source without running it. It never fails, whatever the bytes. */
public final class RequireScanner {
  /**
   * The requires of one file.
   *
   * @param dynamic whether it could require anything else
   */
  public record Requires(List<String> literals, boolean dynamic) {}

  private static final ContentCache<Requires> SCANNED =
      new ContentCache<>(32 << 20, found -> 128 + 96L * found.literals.size());

  private static final String ANY_STRING = "\"";

  private final byte[] source;
  private int at;

  /** For each open brace, whether it is a hole in an interpolated string. */
  private final Deque<Boolean> braces = new ArrayDeque<>();

  /** The value of the last string token, if it is plain enough to take as it stands. */
  private @Nullable String literal;

  private RequireScanner(byte[] source) {
    this.source = source;
  }

  public static Requires scan(Source source) {
    return SCANNED.get(source, content -> new RequireScanner(content.bytes()).requires());
  }

  private Requires requires() {
    var literals = new LinkedHashSet<String>();
    boolean dynamic = false;
    String previous = "";
    String beforePrevious = "";
    for (String token = next(); token != null; token = next()) {
      if (token.equals("require")) {
        String path = argument(previous.equals("(") && beforePrevious.equals("pcall"));
        dynamic |= path == null;
        if (path != null) {
          literals.add(path);
        }
      }
      dynamic |=
          token.equals("loadstring") || (token.equals(ANY_STRING) && "require".equals(literal));
      beforePrevious = previous;
      previous = token;
    }
    return new Requires(List.copyOf(literals), dynamic);
  }

  /** Reads {@code "x"}, {@code ("x")} or, after {@code pcall(require}, {@code , "x")}. */
  private @Nullable String argument(boolean inPcall) {
    skipBlank();
    if (!(peek(0) == '(' || (inPcall && peek(0) == ','))) {
      return stringHere();
    }
    at++;
    String path = stringHere();
    skipBlank();
    return peek(0) == ')' ? path : null;
  }

  private @Nullable String stringHere() {
    skipBlank();
    boolean opens = peek(0) == '"' || peek(0) == '\'' || peek(0) == '`' || bracketLevel() >= 0;
    return opens && ANY_STRING.equals(next()) ? literal : null;
  }

  /** The next token: a word that matters, a parenthesis, a string, or empty for anything else. */
  private @Nullable String next() {
    skipBlank();
    if (at >= source.length) {
      return null;
    }
    int first = peek(0);
    if (isWordByte(first)) {
      int start = at;
      while (isWordByte(peek(0))) {
        at++;
      }
      return first == 'r' || first == 'p' || first == 'l'
          ? new String(source, start, at - start, UTF_8)
          : "";
    } else if (bracketLevel() >= 0) {
      literal = longBracket();
      return ANY_STRING;
    }
    at++;
    if (first == '"' || first == '\'' || first == '`') {
      literal = quoted(first);
      return ANY_STRING;
    } else if (first == '{') {
      braces.push(false);
    } else if (first == '}' && Boolean.TRUE.equals(braces.poll())) {
      quoted('`');
    }
    return first == '(' ? "(" : "";
  }

  /**
   * Reads to the closing quote, or to a hole. Returns the text unless it has a hole or an escape.
   */
  private @Nullable String quoted(int quote) {
    int start = at;
    boolean plain = true;
    for (; at < source.length && peek(0) != quote; at++) {
      if (peek(0) == '\\') {
        plain = false;
        at++;
      } else if (quote == '`' && peek(0) == '{') {
        braces.push(true);
        at++;
        return null;
      }
    }
    return at++ < source.length && plain ? new String(source, start, at - 1 - start, UTF_8) : null;
  }

  /** The number of {@code =} in the long bracket that opens here, or -1. */
  private int bracketLevel() {
    int level = 0;
    while (peek(0) == '[' && peek(level + 1) == '=') {
      level++;
    }
    return peek(0) == '[' && peek(level + 1) == '[' ? level : -1;
  }

  private @Nullable String longBracket() {
    int level = bracketLevel();
    int start = at + level + 2;
    for (at = start; at < source.length; at++) {
      int equals = 0;
      while (peek(0) == ']' && peek(equals + 1) == '=') {
        equals++;
      }
      if (peek(0) == ']' && equals == level && peek(level + 1) == ']') {
        String text = new String(source, start, at - start, UTF_8);
        at += level + 2;
        return text.contains("\n") ? null : text;
      }
    }
    return null;
  }

  private void skipBlank() {
    while (at < source.length) {
      if (peek(0) == '-' && peek(1) == '-') {
        at += 2;
        if (bracketLevel() >= 0) {
          longBracket();
        } else {
          while (at < source.length && peek(0) != '\n' && peek(0) != '\r') {
            at++;
          }
        }
      } else if (peek(0) <= ' ') {
        at++;
      } else {
        return;
      }
    }
  }

  private int peek(int ahead) {
    return at + ahead < source.length ? source[at + ahead] & 0xFF : -1;
  }

  private static boolean isWordByte(int unit) {
    return unit == '_'
        || (unit >= '0' && unit <= '9')
        || ((unit | 32) >= 'a' && (unit | 32) <= 'z');
  }
}
