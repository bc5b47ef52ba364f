package dev.troupe.framework.lest;

import static java.util.Objects.requireNonNull;

import dev.troupe.framework.SnapshotFormat;
import dev.troupe.model.result.TestCase;
import dev.troupe.project.files.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** lest's {@code .snap} files, byte for byte. */
final class LestSnapshots implements SnapshotFormat {
  static final SnapshotFormat FORMAT = new LestSnapshots();

  private static final String HEADER = "lest snapshot v1";
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\n])");

  @Override
  public String fileGlob() {
    return "*.{lua,luau}.snap";
  }

  @Override
  public String signature() {
    return HEADER;
  }

  @Override
  public List<String> filesOf(String spec) {
    return List.of(Paths.join(Paths.parent(spec), FOLDER + "/" + Paths.name(spec) + ".snap"));
  }

  @Override
  public List<String> specsOf(String file) {
    return List.of(Paths.join(file, "../../" + Paths.name(file).replaceFirst("\\.snap$", "")));
  }

  @Override
  public Map<String, String> parse(String file, String text) {
    // A value never holds a bare carriage return, so one can only come from a checkout on Windows.
    String whole = text.replace("\r\n", "\n");
    List<String> lines =
        Arrays.asList(
            (whole.endsWith("\n") ? whole.substring(0, whole.length() - 1) : whole)
                .split("\n", -1));
    if (!lines.getFirst().stripTrailing().equals(HEADER)) {
      throw SnapshotFormat.damaged(file, 1, "it does not start with \"" + HEADER + "\"");
    }
    var snapshots = new HashMap<String, String>();
    for (int next = 1; next < lines.size(); ) {
      String header = lines.get(next++).stripTrailing();
      if (header.isBlank()) {
        continue;
      }
      int space = header.lastIndexOf(' ');
      int count =
          space >= 0 && header.substring(space + 1).matches("[1-9]\\d{0,8}")
              ? Integer.parseInt(header.substring(space + 1))
              : 0;
      if (count == 0 || count > lines.size() - next) {
        throw SnapshotFormat.damaged(
            file,
            next,
            count == 0 ? "expected a key and a count of lines" : "the file ends inside this entry");
      }
      String key =
          ESCAPE
              .matcher(header.substring(0, space))
              .replaceAll(escape -> escape.group(1).equals("n") ? "\n" : "\\\\");
      snapshots.put(key, String.join("\n", lines.subList(next, next + count)));
      next += count;
    }
    return snapshots;
  }

  @Override
  public String render(Map<String, String> snapshots) {
    var text = new StringBuilder(HEADER).append('\n');
    for (String key : snapshots.keySet().stream().sorted(Paths.BYTE_ORDER).toList()) {
      String value = requireNonNull(snapshots.get(key));
      long lines = value.chars().filter(unit -> unit == '\n').count() + 1;
      text.append('\n')
          .append(key.replace("\\", "\\\\").replace("\n", "\\n"))
          .append(' ')
          .append(lines);
      text.append('\n').append(value).append('\n');
    }
    return text.toString();
  }

  @Override
  public String keyPrefix(TestCase test) {
    return String.join(" > ", test.names()) + " ";
  }
}
