package dev.troupe.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.input.ToolError;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A credential for one farm. Its text is secret, so {@link #toString} leaves it out.
 *
 * @param pin the hash of the farm's certificate authority, the only one that may be shown the token
 */
public record FarmToken(FarmUrl url, String pin, String secret) {
  public static final String VARIABLE = "TROUPE_FARM_TOKEN";

  private static final Pattern SHAPE =
      Pattern.compile("troupe1\\.([\\w-]{1,400})\\.([0-9a-f]{64})\\.([\\w-]{43})");
  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();
  private static final int SECRET_BYTES = 32;

  static FarmToken generate(FarmUrl url, String pin) {
    var secret = new byte[SECRET_BYTES];
    new SecureRandom().nextBytes(secret);
    return new FarmToken(url, pin, BASE64.encodeToString(secret));
  }

  /** The token in a client's environment. */
  public static FarmToken from(Map<String, String> environment) {
    String text = environment.getOrDefault(VARIABLE, "");
    if (text.isBlank()) {
      throw new ToolError(VARIABLE + " is not set; set it to the text of the farm's token file");
    }
    return parse(text, VARIABLE);
  }

  /** Messages call the text {@code source}, and never quote it. */
  static FarmToken parse(String text, String source) {
    Matcher shape = SHAPE.matcher(text.replace("\uFEFF", "").strip());
    try {
      if (shape.matches()) {
        String url = new String(Base64.getUrlDecoder().decode(shape.group(1)), UTF_8);
        return new FarmToken(FarmUrl.parse(url), shape.group(2), shape.group(3));
      }
    } catch (IllegalArgumentException | ToolError _) {
      // Reported below, without the text.
    }
    throw new ToolError(source + " is not a farm's token; copy all of it, from \"troupe1.\" on");
  }

  public String text() {
    return String.join(
        ".", "troupe1", BASE64.encodeToString(url.toString().getBytes(UTF_8)), pin, secret);
  }

  @Override
  public String toString() {
    return "a token for " + url;
  }
}
