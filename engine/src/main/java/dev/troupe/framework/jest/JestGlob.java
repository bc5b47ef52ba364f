package dev.troupe.framework.jest;

import java.util.ArrayDeque;
import java.util.regex.Pattern;

/** A glob as Jest reads it: beyond the usual, it has groups such as {@code +(spec|test)}. */
final class JestGlob {
  /** Jest matches Instances by their names, and files with or without their extension. */
  private static final String EXTENSION = "(?:\\.luau?)?";

  private JestGlob() {}

  /** Throws a {@link PatternSyntaxException} if a group or a class is left open. */
  static Pattern compile(String glob) {
    var regex = new StringBuilder();
    var closers = new ArrayDeque<String>();
    for (int i = glob.startsWith("./") ? 2 : 0; i < glob.length(); i++) {
      char next = glob.charAt(i);
      if ("?*+@!".indexOf(next) >= 0 && glob.startsWith("(", i + 1)) {
        regex.append(next == '!' ? "(?:(?!(?:" : "(?:");
        closers.push(
            next == '!' ? ")" + EXTENSION + "(?:/|$))[^/]*)" : next == '@' ? ")" : ")" + next);
        i++;
      } else if (next == '(' || next == '{') {
        regex.append("(?:");
        closers.push(")");
      } else if (!closers.isEmpty() && (next == ')' || next == '}')) {
        regex.append(closers.pop());
      } else if (!closers.isEmpty() && (next == '|' || next == ',')) {
        regex.append('|');
      } else if (glob.startsWith("**", i) && (i == 0 || glob.charAt(i - 1) == '/')) {
        boolean spansFolders = glob.startsWith("/", i + 2);
        regex.append(spansFolders ? "(?:.*/)?" : i + 2 == glob.length() ? ".*" : "[^/]*");
        i += spansFolders ? 2 : 1;
      } else if (next == '*' || next == '?') {
        regex.append(next == '*' ? "[^/]*" : "[^/]");
      } else if (next == '[' && glob.indexOf(']', i) > 0) {
        int close = glob.indexOf(']', i);
        regex.append(glob.substring(i, close + 1).replaceFirst("^\\[!", "[^"));
        i = close;
      } else {
        char literal = next == '\\' && i + 1 < glob.length() ? glob.charAt(++i) : next;
        regex.append(literal < 128 && !Character.isLetterOrDigit(literal) ? "\\" : "");
        regex.append(literal);
      }
    }
    return Pattern.compile(regex + EXTENSION);
  }
}
