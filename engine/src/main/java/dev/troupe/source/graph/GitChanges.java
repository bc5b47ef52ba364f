package dev.troupe.source.graph;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Asks git what differs from a revision. */
public final class GitChanges {
  private static final Pattern HUNK = Pattern.compile("(?m)^@@ -\\S+ \\+(\\d+)(?:,(\\d+))? @@");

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

  /**
   * For each project path, its lines that differ from {@code ref}. All of an untracked file's do.
   */
  public static Function<String, IntPredicate> linesSince(Workspace workspace, String ref) {
    var changes = new GitChanges(workspace, ref);
    Set<String> paths = changes.paths();
    return path -> paths.contains(path) ? changes.linesOf(path) : _ -> false;
  }

  private IntPredicate linesOf(String path) {
    String diff =
        git(
            "--literal-pathspecs",
            "diff",
            "--unified=0",
            "--no-color",
            "--no-ext-diff",
            "--ignore-cr-at-eol",
            ref,
            "--",
            path);
    var lines = new BitSet();
    for (var hunk : HUNK.matcher(diff).results().toList()) {
      int first = Integer.parseInt(hunk.group(1));
      lines.set(first, first + Integer.parseInt(requireNonNullElse(hunk.group(2), "1")));
    }
    return git("--literal-pathspecs", "ls-files", "--", path).isEmpty() ? _ -> true : lines::get;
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
