package dev.troupe.cluster;

import dev.troupe.input.ToolError;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a farm's HTTPS API is. */
public record FarmUrl(Address address) {
  private static final Pattern SHAPE = Pattern.compile("(?i)https://([^/?#@]+)/?");
  private static final int HTTPS_PORT = 443;

  public static FarmUrl parse(String text) {
    Matcher shape = SHAPE.matcher(text.strip());
    Address address = shape.matches() ? Address.parse(shape.group(1), HTTPS_PORT) : null;
    if (address == null || address.port() == 0) {
      // The text is not quoted, since a URL of the wrong shape may hold a password.
      throw new ToolError(
          "a farm's URL is https://HOST:PORT and no more, such as https://farm.example.com:7420");
    }
    return new FarmUrl(address);
  }

  @Override
  public String toString() {
    return "https://" + address;
  }
}
