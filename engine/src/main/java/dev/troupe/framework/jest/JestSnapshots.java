package dev.troupe.framework.jest;

import static java.util.Objects.requireNonNull;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.model.result.TestCase;
import dev.troupe.project.files.Paths;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Jest's {@code .snap.lua} files: modules that assign a string to each key of {@code exports}. */
final class JestSnapshots implements SnapshotFormat {
  static final SnapshotFormat FORMAT = new JestSnapshots();

  private static final String HEADER =
      "-- Jest Roblox Snapshot v1, http://roblox.github.io/jest-roblox-internal/snapshot-testing";
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  @Override
  public String fileGlob() {
    return "*.snap.{lua,luau}";
  }

  @Override
  public String signature() {
    return "-- Jest ";
  }

  @Override
  public List<String> filesOf(String spec) {
    String script = spec.replaceFirst("(/init)?\\.luau?$|(/index)?\\.tsx?$", "");
    String stem = Paths.join(Paths.parent(script), FOLDER + "/" + Paths.name(script));
    return List.of(stem + ".snap.lua", stem + ".snap.luau");
  }

  @Override
  public List<String> specsOf(String file) {
    String script =
        Paths.join(file, "../../" + Paths.name(file).replaceFirst("\\.snap\\.luau?$", ""));
    return Stream.of(
            ".lua", ".luau", "/init.lua", "/init.luau", ".ts", ".tsx", "/index.ts", "/index.tsx")
        .map(ending -> script + ending)
        .toList();
  }

  @Override
  public Map<String, String> parse(String file, String text) {
    Map<String, String> snapshots = SnapshotModule.exportsOf(file, text);
    snapshots.replaceAll(
        (_, value) -> {
          boolean isPadded = value.length() > 2 && value.startsWith("\n") && value.endsWith("\n");
          return isPadded ? value.substring(1, value.length() - 1) : value;
        });
    return snapshots;
  }

  @Override
  public String render(Map<String, String> snapshots) {
    var text = new StringBuilder(HEADER).append("\nlocal exports = {}\n");
    var order = Comparator.comparing(JestSnapshots::sortKey, Paths.BYTE_ORDER);
    for (String key : snapshots.keySet().stream().sorted(order).toList()) {
      String value = requireNonNull(snapshots.get(key));
      // Luau drops the line break that opens a long string.
      text.append("exports[ ")
          .append(longString(key.startsWith("\n") ? "\n" + key : key))
          .append(" ] = ")
          .append(longString(value.contains("\n") ? "\n\n" + value + "\n" : "\n" + value))
          .append("\n\n");
    }
    return text.append("return exports\n").toString();
  }

  @Override
  public String keyPrefix(TestCase test) {
    // As in the keys that the harness makes: a long string cannot hold a carriage return.
    return String.join(" ", test.names()).replace("\r\n", "\n").replace('\r', '\n');
  }

  /** Numbers sort by their length first, so that 2 precedes 10. */
  private static String sortKey(String key) {
    return DIGITS.matcher(key).replaceAll(JestSnapshots::withLength);
  }

  private static String withLength(MatchResult number) {
    return String.format(Locale.ROOT, "%03d%s", number.group().length(), number.group());
  }

  /** With one equals sign as Jest writes it, or more if the text would close that. */
  private static String longString(String text) {
    String level = "=";
    while ((text + "]").contains("]" + level + "]")) {
      level += "=";
    }
    return "[" + level + "[" + text + "]" + level + "]";
  }
}
