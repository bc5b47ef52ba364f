package dev.troupe.source.rojo;

import dev.troupe.input.ToolError;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses the Rojo project that each spec of a suite runs in. */
public final class RojoChoice {
  private static final Pattern TEST_NAME = Pattern.compile("test|spec");
  private static final Pattern TEST_TOOLS = Pattern.compile("(?i)testez|jest|DevPackages");
  private static final Pattern DEV_NAME = Pattern.compile("\\bdev");

  private final Workspace workspace;
  private final @Nullable String configured;
  private final Map<String, List<Candidate>> byFolder = new HashMap<>();
  private @Nullable ToolError firstInvalid;

  /** The higher the {@code rank}, the likelier it is that the project is the one for tests. */
  private record Candidate(String file, RojoTree tree, int rank) {}

  public RojoChoice(Workspace workspace, Suite suite) {
    this.workspace = workspace;
    configured = suite.place().rojo();
  }

  /**
   * The project file, or null if there is none.
   *
   * @throws ToolError if the project is not valid, or two fit equally well
   */
  public @Nullable String of(String spec) {
    List<String> files = bestFor(spec);
    if (files.size() > 1) {
      throw new ToolError(
          "cannot tell whether %s runs in the Rojo project %s; put `rojo = \"%s\"`, or another, under [place] in troupe.toml, or run `troupe init`"
              .formatted(spec, String.join(" or ", files), files.getFirst()));
    }
    return files.isEmpty() ? null : files.getFirst();
  }

  /** The project files that fit best, which is one unless there is a doubt or no project. */
  public List<String> bestFor(String spec) {
    if (configured != null) {
      return List.of(configuredFile(configured));
    }
    List<String> folders = foldersAbove(spec);
    for (String folder : folders) {
      var mapping = in(folder).stream().filter(it -> it.tree.find(spec) != null).toList();
      if (!mapping.isEmpty()) {
        return best(mapping);
      }
    }
    if (firstInvalid != null) {
      throw firstInvalid;
    }
    // A spec that no project maps may still reach for what one does map.
    for (String folder : folders) {
      if (!in(folder).isEmpty()) {
        return best(in(folder));
      }
    }
    return List.of();
  }

  /** Rojo takes a folder for the default project in it. */
  private String configuredFile(String path) {
    String file = workspace.isFolder(path) ? Paths.join(path, "default.project.json") : path;
    if (!workspace.isFile(file)) {
      throw new ToolError(
          "[place] rojo names "
              + file
              + ", which does not exist; write its path from the project root");
    }
    var _ = RojoTree.of(workspace, file);
    return file;
  }

  /** The root, and then the nearest first, as for one package among several. */
  private static List<String> foldersAbove(String spec) {
    var folders = new ArrayList<>(List.of(""));
    for (String at = Paths.parent(spec); !at.isEmpty(); at = Paths.parent(at)) {
      folders.add(at);
    }
    return folders;
  }

  private List<Candidate> in(String folder) {
    return byFolder.computeIfAbsent(
        folder,
        _ -> {
          var candidates = new ArrayList<Candidate>();
          for (String name : workspace.list(folder)) {
            if (name.endsWith(".project.json") || name.endsWith(".project.jsonc")) {
              try {
                candidates.add(candidate(Paths.join(folder, name)));
              } catch (ToolError e) {
                firstInvalid = firstInvalid == null ? e : firstInvalid;
              }
            }
          }
          return candidates;
        });
  }

  private Candidate candidate(String file) {
    RojoTree tree = RojoTree.of(workspace, file);
    String name = Paths.name(file).toLowerCase(Locale.ROOT);
    int rank = 0;
    for (boolean sign :
        List.of(
            tree.isPlace(),
            TEST_NAME.matcher(name).find(),
            TEST_TOOLS.matcher(workspace.read(file).text()).find(),
            DEV_NAME.matcher(name).find(),
            name.startsWith("default."))) {
      rank = 2 * rank + (sign ? 1 : 0);
    }
    return new Candidate(file, tree, rank);
  }

  private static List<String> best(List<Candidate> candidates) {
    int top = candidates.stream().mapToInt(Candidate::rank).max().orElseThrow();
    return candidates.stream().filter(it -> it.rank == top).map(Candidate::file).toList();
  }
}
