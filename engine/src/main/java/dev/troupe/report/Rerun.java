package dev.troupe.report;

import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.ProjectReader;
import dev.troupe.project.files.Paths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Words the command that runs one test of a run again.
 *
 * @param directory where the run was asked for, and so where the command will be typed
 */
public record Rerun(RunRequest request, Path directory) {
  private static final String PLAIN = "[\\w./:=-]+";

  /** What means itself between double quotes in sh, PowerShell and cmd alike. */
  private static final String QUOTABLE = "[\\p{L}\\p{M}\\p{N} _./:=,;()\\[\\]{}'+*#@~?-]+";

  /** The command for a test of {@code suite}. Its line alone will do unless it shares that. */
  String commandFor(String suite, TestResult test, boolean sharesLine) {
    var words = new ArrayList<>(List.of("troupe", "run"));
    Project project = request.project();
    TestCase declared = test.test();
    if (project.suites().stream().filter(each -> each.holds(declared.spec())).count() > 1) {
      words.add(suite);
    }
    words.add(
        new Location(typed(project.root().resolve(declared.spec())), declared.line()).toString());
    if (!test.isStandIn() && (declared.line() == 0 || sharesLine)) {
      longestQuotable(declared.name()).ifPresent(part -> words.addAll(List.of("--filter", part)));
    }
    if (request.selection().backend() != null) {
      words.addAll(List.of("--backend", request.selection().backend().toString()));
    }
    Path config = project.file();
    if (config != null && !config.equals(ProjectReader.configIn(directory))) {
      words.addAll(List.of("--config", typed(config)));
    }
    words.addAll(List.of("--reporter", "agent"));
    return words.stream().map(Rerun::quote).collect(Collectors.joining(" "));
  }

  /** A path that cannot be taken for an option. */
  private String typed(Path file) {
    String path = Paths.of(directory, file);
    return path.startsWith("-") ? "./" + path : path;
  }

  /** A filter needs only part of a name, so the characters that shells treat differently can go. */
  private static Optional<String> longestQuotable(String name) {
    return Pattern.compile(QUOTABLE)
        .matcher(name)
        .results()
        .map(part -> part.group().replaceFirst("^[ -]+", "").strip())
        .filter(part -> !part.isEmpty())
        .max(Comparator.comparingInt(String::length));
  }

  private static String quote(String word) {
    if (word.matches(PLAIN)) {
      return word;
    }
    return word.matches(QUOTABLE) ? '"' + word + '"' : "'" + word.replace("'", "'\\''") + "'";
  }
}
