package dev.troupe.backend.harness;

import dev.troupe.luau.RobloxFormats;
import java.io.IOException;
import java.util.Base64;
import java.util.List;

/**
 * Answers {@code compress(base64)} and {@code decompress(base64)} with Base64, or with false if the
 * data is damaged. The format is Zstandard, in which the engine's JSON holds a buffer.
 */
final class CompressionQuestions {
  private static final int LEVEL = 3;
  private static final int MAX_BUFFER_BYTES = 50 << 20;

  private CompressionQuestions() {}

  static List<?> answer(Values question) {
    try {
      byte[] given = Base64.getDecoder().decode(question.text(1));
      return List.of(
          Base64.getEncoder()
              .encodeToString(
                  question.text(0).equals("compress")
                      ? RobloxFormats.compress(given, LEVEL)
                      : RobloxFormats.decompress(given, MAX_BUFFER_BYTES)));
    } catch (IOException | IllegalArgumentException _) {
      return List.of(false);
    }
  }
}
