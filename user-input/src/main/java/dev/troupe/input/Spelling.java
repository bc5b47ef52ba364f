package dev.troupe.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Finds the word that a typo was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** The text {@code ; did you mean "x"?} if a known word is near, or else nothing. */
  public static String hint(String typed, Collection<String> known) {
    String nearest = null;
    int least = Math.max(2, typed.length() / 3) + 1;
    for (String word : known) {
      if (Math.abs(word.length() - typed.length()) < least) {
        int distance = distance(typed.toLowerCase(Locale.ROOT), word.toLowerCase(Locale.ROOT));
        if (distance < least) {
          least = distance;
          nearest = word;
        }
      }
    }
    return nearest == null ? "" : "; did you mean \"" + nearest + "\"?";
  }

  /** The message for a word that is none of those allowed. */
  public static String unknown(String what, String typed, Collection<String> known) {
    return "unknown %s \"%s\" (choose from %s)%s"
        .formatted(what, typed, String.join(", ", known), hint(typed, known));
  }

  /** The lower-case name by which users know a constant. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Returns {@code typed} if it is one of the {@code known} words. */
  public static String choose(String what, String typed, List<String> known) {
    if (!known.contains(typed)) {
      throw new ToolError(unknown(what, typed, known));
    }
    return typed;
  }

  /** The constant that users spell {@code typed}. */
  public static <E extends Enum<E>> E choose(String what, String typed, Class<E> type) {
    E[] constants = type.getEnumConstants();
    var names = new ArrayList<String>();
    for (E constant : constants) {
      names.add(of(constant));
    }
    return constants[names.indexOf(choose(what, typed, names))];
  }

  private static int distance(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, column -> column);
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
