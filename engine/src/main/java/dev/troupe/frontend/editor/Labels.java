package dev.troupe.frontend.editor;

import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words the rows of the tree. Only Lunit's names are identifiers, which may become sentences. */
record Labels(boolean humanize, boolean displayNameAsLabel) {
  static final Labels AS_WRITTEN = new Labels(false, false);

  private static final int MAX_LENGTH = 300;
  private static final Pattern SUFFIX = Pattern.compile("(?<=.)(\\.(test|spec))?\\.(luau?|tsx?)$");
  private static final Pattern WORD_BREAK =
      Pattern.compile(
          "_+|(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|(?<=\\p{Ll})(?=\\d)");

  static String ofSpec(String path) {
    return Words.line(SUFFIX.matcher(Paths.name(path)).replaceFirst(""), MAX_LENGTH);
  }

  String label(TestCase test) {
    String label =
        displayNameAsLabel && test.facts().get("displayName") instanceof String display
            ? display
            : humanize ? sentence(test.name()) : test.name();
    return label.isBlank() ? "(no name)" : Words.line(label, MAX_LENGTH);
  }

  /** What is shown dimmed beside the label. */
  @Nullable String description(TestCase test) {
    Map<String, Object> facts = test.facts();
    var parts = new ArrayList<String>();
    Object display = displayNameAsLabel ? null : facts.get("displayName");
    if ((display != null ? display : facts.get("doc")) instanceof String text) {
      parts.add(text.strip().replaceAll("\\s+", " "));
    }
    for (String tag : tags(test)) {
      parts.add(
          tag.equals("each") && facts.get("each") instanceof Number rows
              ? "each x" + rows.intValue()
              : tag);
    }
    return parts.isEmpty() ? null : Words.line(String.join(" · ", parts), MAX_LENGTH);
  }

  /** The test's own tags, and then its markers. */
  static List<String> tags(TestCase test) {
    Map<String, Object> facts = test.facts();
    if (facts.isEmpty()) {
      return List.of();
    }
    Stream<?> own = facts.get("tags") instanceof List<?> tags ? tags.stream() : Stream.empty();
    Stream<String> markers =
        Stream.of("skip", "focus", "each")
            .filter(facts::containsKey)
            .map(marker -> marker.equals("focus") ? "only" : marker);
    return Stream.concat(own, markers)
        .map(tag -> Words.line(tag.toString(), MAX_LENGTH))
        .distinct()
        .toList();
  }

  /** {@code parsesJSONFiles} becomes "Parses JSON files". */
  static String sentence(String identifier) {
    String words =
        WORD_BREAK
            .splitAsStream(identifier)
            .filter(word -> !word.isEmpty())
            .map(
                word -> word.matches("\\p{Lu}[\\p{Lu}\\d]+") ? word : word.toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(" "));
    return words.isEmpty() || identifier.contains(" ") ? identifier : Words.sentence(words);
  }
}
