package dev.troupe.source.graph;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Asks git what differs from a revision. */
public final class GitChanges {
  private final Workspace workspace;
  private final String ref;

  private GitChanges(Workspace workspace, String ref) {
    this.workspace = workspace;
    this.ref = ref;
  }

  /**
   * The project paths that differ between {@code ref} and the working tree: both names of a renamed
   * file, and untracked files that git does not ignore.
   */
  public static Set<String> since(Workspace workspace, String ref) {
    return new GitChanges(workspace, ref).paths();
  }

  private Set<String> paths() {
    if (ref.startsWith("-")) {
      throw failed("that is not a revision");
    }
    // Git spells paths as they really are, and the root may be spelt through a link.
    List<String> place = git("rev-parse", "--show-toplevel", "--show-prefix").lines().toList();
    Path top = Path.of(place.getFirst());
    String prefix = place.getLast();
    String edited =
        git("-c", "diff.relative=false", "diff", "--name-only", "--no-renames", "-z", ref, "--");
    String untracked = git("ls-files", "--others", "--exclude-standard", "--full-name", "-z", ":/");
    var paths = new HashSet<String>();
    for (String path : (edited + untracked).split("\0")) {
      if (!path.isEmpty()) {
        paths.add(Paths.of(top.resolve(prefix), top.resolve(path)));
        paths.add(Paths.of(workspace.root(), top.resolve(path)));
      }
    }
    return paths;
  }

  private String git(String... arguments) {
    var command = new ArrayList<>(List.of("git"));
    command.addAll(List.of(arguments));
    var result = Programs.run(workspace, command, "--changed needs git on PATH");
    if (result.status() != 0) {
      throw failed(
          result.errors().lines().findFirst().orElse("git failed").replaceFirst("^fatal: ", ""));
    }
    return result.output();
  }

  private ToolError failed(String reason) {
    return new ToolError(
        "cannot find what changed since \""
            + ref
            + "\": "
            + reason
            + "; --changed needs a git repository and a revision in it");
  }
}
