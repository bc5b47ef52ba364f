package dev.troupe.project.config;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.ToolError;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses {@code .env} as lest does: quotes, {@code export}, comments, and {@code $NAME}. */
final class DotEnv {
  private static final Pattern BLANK = Pattern.compile("(?:\\s++|#.*+)*+");
  private static final Pattern NAME =
      Pattern.compile("(?:export[ \\t]++)?([A-Za-z_][\\w.]*+)[ \\t]*+=[ \\t]*+");
  private static final Pattern PIECE =
      Pattern.compile(
          "'([^']*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|((?:[^\\s'\"\\\\]++|\\\\.|[ \\t]++(?=[^\\s#]))++)",
          Pattern.DOTALL);
  private static final Pattern SPECIAL =
      Pattern.compile("\\\\([n\\\\'\"$ ])|\\$\\{([\\w.]++)}|\\$(\\w++)");

  private DotEnv() {}

  /** The variables of {@code text} under those of {@code given}. Errors never quote a value. */
  static Map<String, String> merge(String file, String text, Map<String, String> given) {
    var variables = new HashMap<>(given);
    String source = text.replace("\r\n", "\n");
    Matcher at = BLANK.matcher(source);
    for (int position = skipBlank(at, 0); position < source.length(); ) {
      if (!matches(at, NAME, position)) {
        throw malformed(
            file, source, position, "is not of the form NAME=value; fix it, or start it with #");
      }
      String name = at.group(1);
      var value = new StringBuilder();
      position = at.end();
      while (!(value.isEmpty() && source.startsWith("#", position))
          && matches(at, PIECE, position)) {
        value.append(
            at.group(1) != null
                ? at.group(1)
                : expand(requireNonNullElse(at.group(2), at.group(3)), variables));
        position = at.end();
      }
      if (source.startsWith("\"", position) || source.startsWith("'", position)) {
        throw malformed(file, source, position, "opens a quote that is never closed");
      }
      variables.putIfAbsent(name, value.toString());
      position = skipBlank(at, position);
    }
    return variables;
  }

  private static int skipBlank(Matcher at, int position) {
    return matches(at, BLANK, position) ? at.end() : position;
  }

  private static boolean matches(Matcher at, Pattern pattern, int position) {
    return at.usePattern(pattern).region(position, at.regionEnd()).lookingAt();
  }

  private static String expand(String text, Map<String, String> variables) {
    return SPECIAL
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) != null
                        ? found.group(1).replace('n', '\n')
                        : variables.getOrDefault(
                            requireNonNullElse(found.group(2), found.group(3)), "")));
  }

  private static ToolError malformed(String file, String source, int position, String complaint) {
    long line = 1 + source.substring(0, position).chars().filter(unit -> unit == '\n').count();
    return new ToolError(file + ":" + line + ": this line " + complaint);
  }
}
