package dev.troupe.frontend.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.input.ToolError;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts a section between two marker lines of a file, and leaves every other byte as it is. */
final class MarkedSection {
  static final String BEGIN = "<!-- troupe:begin -->";
  static final String END = "<!-- troupe:end -->";

  /** Read as Latin-1, every byte is one character, whatever the file's own encoding. */
  private static final Charset BYTES = StandardCharsets.ISO_8859_1;

  private static final String BOM = new String("\uFEFF".getBytes(UTF_8), BYTES);
  private static final Pattern FENCE =
      Pattern.compile("(?:(?:[-+*]|\\d+[.)])\\s+)*+(`{3,}(?=[^`]*$)|~{3,}).*");
  private static final Pattern LINE = Pattern.compile("([^\\r\\n]*+)(\\r\\n|\\r|\\n|\\z)");

  /** Four spaces or a tab would make it a line of a code block. */
  private static final Pattern MARKER =
      Pattern.compile("(?i) {0,3}(<!--\\s*troupe:\\s*(begin|end)\\s*-->)\\s*");

  private record Marker(boolean begins, int from, int to, int line) {}

  private MarkedSection() {}

  /** {@code section} has plain line feeds, and gets the file's own line ends. */
  static byte[] put(String name, byte[] file, String section) {
    String text = new String(file, BYTES);
    if (text.indexOf(0) >= 0) {
      throw new ToolError("cannot update " + name + ": it is not UTF-8 text; save it as UTF-8");
    }
    String firstEnd = LINE.matcher(text).results().findFirst().orElseThrow().group(2);
    String lineEnd = firstEnd.isEmpty() ? "\n" : firstEnd;
    String marked =
        new String((BEGIN + "\n" + section + END).replace("\n", lineEnd).getBytes(UTF_8), BYTES);
    List<Marker> markers = markersIn(name, text);
    if (markers.isEmpty()) {
      String gap =
          text.isEmpty() || text.equals(BOM)
              ? ""
              : lineEnd.repeat(text.endsWith("\n") || text.endsWith("\r") ? 1 : 2);
      return (text + gap + marked + lineEnd).getBytes(BYTES);
    } else if (markers.size() != 2 || !markers.getFirst().begins || markers.getLast().begins) {
      throw new ToolError(
          "%s has Troupe's markers on line %s, but needs one %s and then one %s; mend or remove them"
              .formatted(
                  name,
                  markers.stream()
                      .limit(10)
                      .map(marker -> "" + marker.line)
                      .collect(Collectors.joining(", ")),
                  BEGIN,
                  END));
    }
    return (text.substring(0, markers.getFirst().from)
            + marked
            + text.substring(markers.getLast().to))
        .getBytes(BYTES);
  }

  /** A marker has its line to itself. One inside a code block is only an example. */
  private static List<Marker> markersIn(String name, String text) {
    var markers = new ArrayList<Marker>();
    String fence = null;
    int fenceLine = 0;
    Matcher lines =
        LINE.matcher(text).region(text.startsWith(BOM) ? BOM.length() : 0, text.length());
    for (int line = 1; lines.find(); line++) {
      String content = lines.group(1).strip();
      Matcher marker = MARKER.matcher(text).region(lines.start(1), lines.end(1));
      Matcher opening = FENCE.matcher(content);
      if (fence != null) {
        fence = content.startsWith(fence) && content.matches("`+|~+") ? null : fence;
      } else if (opening.matches()) {
        fence = opening.group(1);
        fenceLine = line;
      } else if (marker.matches()) {
        boolean begins = marker.group(2).equalsIgnoreCase("begin");
        markers.add(new Marker(begins, marker.start(1), marker.end(1), line));
      }
    }
    if (fence != null && markers.isEmpty()) {
      throw new ToolError(
          "%s:%d opens a code block that never ends, and would swallow the section; close it"
              .formatted(name, fenceLine));
    }
    return markers;
  }
}
