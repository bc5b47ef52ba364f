package dev.troupe.frontend.agents;

import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.pipeline.discovery.Discovered;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes Troupe's section of {@code AGENTS.md}. It names no path of this machine, so it can be
 * committed.
 */
public final class AgentsFile {
  private static final String NAME = "AGENTS.md";

  /** What was done, to which file, and for which frameworks. */
  public record Update(String file, boolean changed, List<String> frameworks) {}

  private AgentsFile() {}

  public static Update update(Project project, Discovered found) {
    var used = new HashSet<String>();
    project.suites().forEach(suite -> used.add(suite.framework()));
    found
        .suites()
        .forEach(suite -> suite.specs().forEach(spec -> used.add(spec.recipe().framework())));
    var frameworks = new ArrayList<>(AllFrameworks.FRAMEWORKS.names());
    frameworks.retainAll(used);
    if (frameworks.isEmpty() && project.file() == null) {
      throw new ToolError(
          "there are no tests in %s; run this in the project's folder, or set one up with `troupe init`"
              .formatted(project.root()));
    } else if (frameworks.isEmpty()) {
      frameworks.add(AllFrameworks.FRAMEWORKS.fallback().name());
    }
    var section = new StringBuilder(template("running"));
    frameworks.forEach(framework -> section.append('\n').append(template(framework)));
    section.append(leftOut(project));

    Path file = fileIn(project.root());
    byte[] before = read(file);
    byte[] after = MarkedSection.put(NAME, before, section.toString());
    boolean changes = !Arrays.equals(before, after);
    if (changes) {
      TextFile.replace(file, after);
    }
    return new Update(String.valueOf(file.getFileName()), changes, frameworks);
  }

  private static String template(String name) {
    return Resources.text("troupe/agents/" + name + ".md");
  }

  /** A name that would need quoting in a command is left for the agent to find in the config. */
  private static String leftOut(Project project) {
    String names =
        project.suites().stream()
            .filter(suite -> !suite.byDefault() && suite.name().matches("\\w[\\w.-]*"))
            .map(suite -> "`" + suite.name() + "` (" + suite.backend() + ")")
            .collect(Collectors.joining(", "));
    return names.isEmpty()
        ? ""
        : "\nThese suites run only when named, as in `troupe run NAME`: "
            + names
            + ". Ask before you run one.\n";
  }

  /** Another letter case is the same file on Windows and macOS, so it must be here too. */
  private static Path fileIn(Path root) {
    Path usual = root.resolve(NAME);
    try (Stream<Path> files = Files.list(root)) {
      return files
          .filter(file -> NAME.equalsIgnoreCase(String.valueOf(file.getFileName())))
          .min(Comparator.comparing(Path::toString))
          .orElse(usual);
    } catch (IOException e) {
      throw ToolError.cannot("read " + root, e);
    }
  }

  private static byte[] read(Path file) {
    try {
      if (Files.exists(file) && Files.size(file) > TextFile.MAX_BYTES) {
        throw new IOException("it is larger than the limit of 64 MiB");
      }
      return Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
    } catch (IOException e) {
      throw ToolError.cannot("read " + file, e);
    }
  }
}
