package dev.troupe.frontend.mutate;

import dev.troupe.input.ToolError;
import dev.troupe.model.request.Selection;
import dev.troupe.model.result.Mutant;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.graph.GitChanges;
import dev.troupe.source.mutation.MutantFinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which mutants to judge.
 *
 * @param paths files or folders; with none, every module that the specs load or {@code [coverage]
 *     include} names
 * @param changedSince keeps only the lines that differ from this revision
 */
public record MutantChoice(
    List<String> paths, @Nullable String changedSince, Selection.@Nullable Shard shard) {
  private static final int MAX_MUTANTS = 500_000;

  /**
   * @param isSupport picks the specs, their set-up and packages
   */
  List<Mutant> find(
      Project project, Workspace workspace, Set<String> loaded, Predicate<String> isSupport) {
    var files = new TreeSet<>(Paths.ORDER);
    if (paths.isEmpty()) {
      Globs include = project.coverage().include();
      files.addAll(include == null ? loaded : workspace.find(include));
      files.removeIf(project.coverage().exclude()::matches);
    }
    for (String path : paths) {
      List<String> named =
          workspace.isFolder(path)
              ? workspace.find(Globs.of(Paths.join(Globs.literal(path), "**/*.{lua,luau}")))
              : List.of(path);
      if (named.stream().noneMatch(file -> isCode(file, isSupport))) {
        throw new ToolError(
            path
                + " holds no Luau to mutate; name the code under test, since specs and packages are left alone");
      }
      files.addAll(named);
    }
    files.removeIf(file -> !isCode(file, isSupport));
    Function<String, IntPredicate> changed =
        changedSince == null ? _ -> _ -> true : GitChanges.linesSince(workspace, changedSince);
    var mutants = new ArrayList<Mutant>();
    for (String file : files) {
      IntPredicate isChosen = changed.apply(file);
      MutantFinder.in(file, workspace.read(file)).stream()
          .filter(mutant -> isChosen.test(mutant.line()))
          .forEach(mutants::add);
      if (mutants.size() > MAX_MUTANTS) {
        throw new ToolError(
            "there are more than "
                + MAX_MUTANTS
                + " mutants, which is the limit; name a folder, or use --changed");
      }
    }
    return IntStream.range(0, mutants.size())
        .filter(index -> shard == null || shard.holds(index))
        .mapToObj(mutants::get)
        .toList();
  }

  private static boolean isCode(String file, Predicate<String> isSupport) {
    return Paths.isLuau(file) && !file.matches(".*\\.d\\.luau?") && !isSupport.test(file);
  }
}
