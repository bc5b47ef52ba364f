package dev.troupe.input;

import java.util.Map;

/** What the {@code CI} variable means. */
public final class Ci {
  private Ci() {}

  public static boolean isOn(Map<String, String> environment) {
    String value = environment.getOrDefault("CI", "");
    return !value.isEmpty() && !value.equals("0") && !value.equalsIgnoreCase("false");
  }
}
