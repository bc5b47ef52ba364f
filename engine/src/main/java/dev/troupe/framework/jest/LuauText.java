package dev.troupe.framework.jest;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.input.ToolError;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the words and strings of a Luau file that is only data, so that none of it has to run. */
final class LuauText {
  private static final Pattern SPACE = Pattern.compile("[\\s;]+");
  private static final Pattern LONG_OPENING = Pattern.compile("\\[(=*)\\[");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:(\\d{1,3})|(?s:(.)))");

  private final String file;
  private final String text;
  private int at;

  LuauText(String file, String text) {
    this.file = file;
    this.text = text.replace("\r\n", "\n");
  }

  /** Moves past {@code word} if it comes next. */
  boolean take(String word) {
    skipSpace();
    boolean isNext = text.startsWith(word, at);
    at += isNext ? word.length() : 0;
    return isNext;
  }

  void expect(String... words) {
    for (String word : words) {
      if (!take(word)) {
        throw damaged("expected `" + word + "`");
      }
    }
  }

  void expectEnd() {
    skipSpace();
    if (at < text.length()) {
      throw damaged("expected the file to end");
    }
  }

  String string() {
    skipSpace();
    String inBrackets = longString();
    if (inBrackets != null) {
      return inBrackets;
    } else if (!text.startsWith("\"", at) && !text.startsWith("'", at)) {
      throw damaged("expected a string");
    }
    int end = at + 1;
    while (end < text.length() && text.charAt(end) != text.charAt(at)) {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    if (end >= text.length()) {
      throw damaged("the file ends inside this string");
    }
    String written = text.substring(at + 1, end);
    at = end + 1;
    return ESCAPE.matcher(written).replaceAll(escape -> Matcher.quoteReplacement(meaning(escape)));
  }

  private static String meaning(MatchResult escape) {
    if (escape.group(1) != null) {
      return Character.toString(Integer.parseInt(escape.group(1)));
    }
    int control = "abfnrtv".indexOf(escape.group(2));
    return control < 0 ? escape.group(2) : String.valueOf("\7\b\f\n\r\t\13".charAt(control));
  }

  private @Nullable String longString() {
    Matcher opening = LONG_OPENING.matcher(text).region(at, text.length());
    if (!opening.lookingAt()) {
      return null;
    }
    String closing = "]" + opening.group(1) + "]";
    int end = text.indexOf(closing, opening.end());
    if (end < 0) {
      throw damaged("the file ends inside this string");
    }
    at = end + closing.length();
    return text.substring(opening.end() + (text.startsWith("\n", opening.end()) ? 1 : 0), end);
  }

  private void skipSpace() {
    while (true) {
      Matcher space = SPACE.matcher(text).region(at, text.length());
      at = space.lookingAt() ? space.end() : at;
      if (!text.startsWith("--", at)) {
        return;
      }
      at += 2;
      if (longString() == null) {
        int end = text.indexOf('\n', at);
        at = end < 0 ? text.length() : end;
      }
    }
  }

  private ToolError damaged(String reason) {
    long line = text.chars().limit(at).filter(unit -> unit == '\n').count() + 1;
    return SnapshotFormat.damaged(file, line, reason);
  }
}
