package dev.troupe.framework.jest;

import dev.troupe.input.ToolError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The keys of a {@code jest.config} that select tests. Each is tried on every path of a file. */
final class JestPatterns {
  private static final List<Pattern> USUAL =
      List.of(JestGlob.compile("**/__tests__/**/*"), JestGlob.compile("**/?(*.)+(spec|test)"));

  private final List<Pattern> globs = new ArrayList<>();
  private final List<Pattern> negatedGlobs = new ArrayList<>();
  private final List<Pattern> expressions = new ArrayList<>();
  private final List<Pattern> ignored = new ArrayList<>();

  private @Nullable ToolError fault;

  /** A pattern that cannot be read is an error only once a file is tried on it. */
  JestPatterns(String config, Map<String, Object> keys) {
    try {
      readAll(config, keys);
    } catch (ToolError e) {
      fault = e;
    }
  }

  private void readAll(String config, Map<String, Object> keys) {
    for (String glob : texts(keys, "testMatch")) {
      boolean isNegated = glob.startsWith("!") && !glob.startsWith("!(");
      (isNegated ? negatedGlobs : globs)
          .add(read(config, "testMatch", glob.substring(isNegated ? 1 : 0), JestGlob::compile));
    }
    for (String regex : texts(keys, "testRegex")) {
      expressions.add(read(config, "testRegex", regex, Pattern::compile));
    }
    for (String regex : texts(keys, "testPathIgnorePatterns")) {
      ignored.add(read(config, "testPathIgnorePatterns", regex, Pattern::compile));
    }
  }

  /** Whether the config says which files are tests, rather than leaving that to Jest. */
  boolean namesTests() {
    return fault == null && (!globs.isEmpty() || !expressions.isEmpty());
  }

  boolean matches(List<String> paths) {
    return any(namesTests() ? globs : USUAL, paths, Matcher::matches)
        || any(expressions, paths, Matcher::find);
  }

  boolean ignores(List<String> paths) {
    return any(negatedGlobs, paths, Matcher::matches) || any(ignored, paths, Matcher::find);
  }

  static List<String> texts(Map<String, Object> keys, String key) {
    return keys.get(key) instanceof List<?> items
        ? items.stream().map(String::valueOf).toList()
        : List.of();
  }

  private boolean any(List<Pattern> patterns, List<String> paths, Predicate<Matcher> hit) {
    if (fault != null) {
      throw fault;
    }
    return patterns.stream()
        .anyMatch(pattern -> paths.stream().map(pattern::matcher).anyMatch(hit));
  }

  private static Pattern read(
      String config, String key, String text, Function<String, Pattern> compile) {
    try {
      return compile.apply(text);
    } catch (PatternSyntaxException e) {
      throw new ToolError(
          "%s: \"%s\" in %s is not a valid %s: %s"
              .formatted(
                  config,
                  text,
                  key,
                  key.equals("testMatch") ? "glob" : "regular expression",
                  e.getDescription()));
    }
  }
}
