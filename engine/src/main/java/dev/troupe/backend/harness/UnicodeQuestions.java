package dev.troupe.backend.harness;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Answers {@code nfc}, {@code nfd} and {@code graphemes}, for what Roblox adds to {@code utf8}. */
final class UnicodeQuestions {
  private static final Pattern GRAPHEME = Pattern.compile("\\X");

  private UnicodeQuestions() {}

  static List<?> answer(Values question) {
    String text = question.text(1);
    return List.of(
        switch (question.text(0)) {
          case "nfc" -> Normalizer.normalize(text, Normalizer.Form.NFC);
          case "nfd" -> Normalizer.normalize(text, Normalizer.Form.NFD);
          default -> GRAPHEME.matcher(text).results().map(MatchResult::group).toList();
        });
  }
}
