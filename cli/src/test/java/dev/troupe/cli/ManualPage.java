package dev.troupe.cli;

import dev.troupe.input.TextFile;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown page of the manual, or one at the top of the repository. */
record ManualPage(Path file) {
  private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");
  private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  /** A fenced block of code. */
  record Example(String language, String text) {}

  static List<ManualPage> all() throws IOException {
    try (var top = Files.list(Sandbox.REPOSITORY);
        var docs = Files.walk(Sandbox.REPOSITORY.resolve("docs"))) {
      return Stream.concat(top, docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .map(ManualPage::new)
          .toList();
    }
  }

  List<Example> examples() {
    return FENCE
        .matcher(text())
        .results()
        .map(fence -> new Example(fence.group(1), fence.group(2)))
        .toList();
  }

  /** The targets of the links that stay in the repository. */
  List<String> links() {
    return LINK.matcher(prose())
        .results()
        .map(link -> link.group(1))
        .filter(target -> !target.contains("://"))
        .toList();
  }

  /** The headings, as GitHub spells them in a link. */
  List<String> anchors() {
    return HEADING
        .matcher(prose())
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private String prose() {
    return FENCE.matcher(text()).replaceAll("");
  }

  private String text() {
    return TextFile.read(file).replace("\r\n", "\n");
  }

  @Override
  public String toString() {
    return Sandbox.REPOSITORY.relativize(file).toString();
  }
}
