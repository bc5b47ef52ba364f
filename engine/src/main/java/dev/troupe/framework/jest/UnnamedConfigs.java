package dev.troupe.framework.jest;

import dev.troupe.framework.RunnerScripts;
import dev.troupe.framework.SpecCandidate;
import dev.troupe.input.ToolError;
import dev.troupe.project.files.JsonFile;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Submodules;
import dev.troupe.project.files.Workspace;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what configures Jest in a project where no file is named {@code jest.config}. */
final class UnnamedConfigs {
  private static final List<String> PATTERN_KEYS =
      List.of("testMatch", "testRegex", "testPathIgnorePatterns");

  private UnnamedConfigs() {}

  /** The files that a Rojo project maps under that name. */
  static List<String> renamed(Workspace workspace, String name) {
    return Submodules.findOutside(workspace, "**/*.project.{json,jsonc}").stream()
        .filter(project -> SpecCandidate.holdsText(workspace, project, name))
        .flatMap(project -> mappedAs(workspace, project, name))
        .filter(workspace::isFile)
        .distinct()
        .toList();
  }

  /** The runner scripts that tell {@code runCLI} which files are tests. */
  static List<String> choosingScripts(Workspace workspace) {
    return new RunnerScripts(workspace, Set.of("runCLI"))
        .all().stream()
            .filter(
                script ->
                    PATTERN_KEYS.stream()
                        .anyMatch(key -> SpecCandidate.holdsText(workspace, script, key)))
            .toList();
  }

  private static Stream<String> mappedAs(Workspace workspace, String project, String name) {
    try {
      return pathsOf(JsonFile.read(workspace, project), name)
          .map(path -> Paths.written(workspace.root(), Paths.parent(project), path));
    } catch (ToolError _) {
      // A spec that needs this project reports it.
      return Stream.empty();
    }
  }

  private static Stream<String> pathsOf(@Nullable Object node, String name) {
    return JsonFile.members(node).entrySet().stream()
        .flatMap(
            child ->
                child.getKey().equals(name)
                        && JsonFile.members(child.getValue()).get("$path") instanceof String path
                    ? Stream.of(path)
                    : pathsOf(child.getValue(), name));
  }
}
