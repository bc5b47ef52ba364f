package dev.troupe.model.result;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** Numbers and users' text as they appear in messages, the same in every locale. */
public final class Words {
  private static final Pattern COLOR_CODE = Pattern.compile("\u001B\\[[0-9;]*m");

  private Words() {}

  /** The first few of some names, and how many are left. */
  public static String some(List<String> names) {
    int shown = Math.min(names.size(), 5);
    return String.join(", ", names.subList(0, shown))
        + (names.size() > shown ? " and " + (names.size() - shown) + " more" : "");
  }

  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  public static String decimal(double value, int places) {
    return BigDecimal.valueOf(Math.round(value * Math.pow(10, places)), places).toPlainString();
  }

  public static String duration(double ms) {
    return ms < 9.95
        ? decimal(ms, 1) + "ms"
        : ms < 999.5 ? Math.round(ms) + "ms" : decimal(ms / 1000, 2) + "s";
  }

  /** Capitalises a message, unless it starts with something that must be spelt as it is. */
  public static String sentence(String message) {
    int letters = 0;
    while (letters < message.length() && Character.isLowerCase(message.charAt(letters))) {
      letters++;
    }
    boolean startsWithWord =
        letters > 0 && (letters == message.length() || " ;,".indexOf(message.charAt(letters)) >= 0);
    return startsWithWord
        ? Character.toUpperCase(message.charAt(0)) + message.substring(1)
        : message;
  }

  /** Text that cannot steer a terminal: colours go, and other controls become their pictures. */
  public static String visible(String text) {
    char[] units =
        (text.indexOf(0x1B) < 0 ? text : COLOR_CODE.matcher(text).replaceAll(""))
            .replace("\r\n", "\n")
            .toCharArray();
    for (int i = 0; i < units.length; i++) {
      if (Character.isISOControl(units[i]) && units[i] != '\n' && units[i] != '\t') {
        units[i] = units[i] < ' ' ? (char) (0x2400 + units[i]) : '\uFFFD';
      }
    }
    return new String(units);
  }

  /** {@link #visible} text on one line of at most {@code width} characters. */
  public static String line(String text, int width) {
    String flat = visible(text).replace('\n', '␊');
    return flat.length() <= width
        ? flat
        : flat.substring(0, flat.offsetByCodePoints(Math.max(width, 1), -1)) + "…";
  }

  /** Text for the content or a quoted attribute of an XML or HTML element. */
  public static String markup(String text, boolean inAttribute) {
    var escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      switch (unit) {
        case '&' -> escaped.append("&amp;");
        case '<' -> escaped.append("&lt;");
        case '>' -> escaped.append("&gt;");
        case '"', '\'' ->
            escaped.append(!inAttribute ? String.valueOf(unit) : unit == '"' ? "&quot;" : "&apos;");
        case '\n', '\r', '\t' ->
            escaped.append(inAttribute ? "&#" + (int) unit + ";" : String.valueOf(unit));
        default -> escaped.append(unit < ' ' || unit >= '\uFFFE' ? '\uFFFD' : unit);
      }
    }
    return escaped.toString();
  }
}
