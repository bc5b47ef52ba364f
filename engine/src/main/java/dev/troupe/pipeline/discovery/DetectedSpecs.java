package dev.troupe.pipeline.discovery;

import dev.troupe.model.block.Framework;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Submodules;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The specs of a suite, each with its framework. Finding them runs no code.
 *
 * @param bySpec in file order
 * @param unknown the files that are named like specs, but that no framework claims
 */
public record DetectedSpecs(Map<String, Framework> bySpec, List<String> unknown) {
  /** What lest takes for a spec when it has no config. */
  private static final String LEST_ENDING = ".spec.luau";

  public static DetectedSpecs of(Workspace workspace, Suite suite) {
    return of(workspace, suite, _ -> true);
  }

  /**
   * For a run that names its specs. If those are all lest's, the others cannot bear on them, and
   * are taken for lest's too rather than read.
   */
  public static DetectedSpecs of(Workspace workspace, Suite suite, Predicate<String> mayRun) {
    Map<String, @Nullable Framework> signs = signs(workspace, suite, mayRun);
    Framework usual = usual(signs.values());
    List<String> submodules = submodulesLeftOut(workspace, suite);
    var bySpec = new LinkedHashMap<String, Framework>();
    var unknown = new ArrayList<String>();
    for (var entry : signs.entrySet()) {
      String path = entry.getKey();
      Framework framework =
          entry.getValue() != null ? entry.getValue() : guess(workspace, suite, path, usual);
      // lest's own choice of files stands, in submodules too.
      boolean isForeign =
          framework != Framework.LEST
              && submodules.stream().anyMatch(folder -> Paths.isWithin(path, folder));
      // Lunit's tests are found from their TypeScript, not from what happens to be compiled.
      if (isForeign || (suite.implicit() && framework == Framework.LUNIT)) {
        continue;
      }
      if (framework != null
          && (framework != Framework.LEST || !suite.implicit() || path.endsWith(LEST_ENDING))) {
        bySpec.put(path, framework);
      } else if (Signs.isNamedAsSpec(path)) {
        unknown.add(path);
      }
    }
    return new DetectedSpecs(Collections.unmodifiableMap(bySpec), List.copyOf(unknown));
  }

  private static Map<String, @Nullable Framework> signs(
      Workspace workspace, Suite suite, Predicate<String> mayRun) {
    var reader = new SignReader(workspace, suite.backend());
    List<String> paths =
        workspace.find(suite.include()).stream()
            .filter(it -> !suite.exclude().matches(it))
            .toList();
    var signs = new LinkedHashMap<String, @Nullable Framework>();
    paths.forEach(path -> signs.put(path, suite.framework()));
    if (suite.framework() != null) {
      return signs;
    }
    boolean runsOnlyLest = true;
    for (String path : paths.stream().filter(mayRun).toList()) {
      signs.put(path, reader.of(path));
      runsOnlyLest &= signs.get(path) == Framework.LEST;
    }
    for (String path : paths.stream().filter(mayRun.negate()).toList()) {
      signs.put(
          path, runsOnlyLest && path.endsWith(LEST_ENDING) ? Framework.LEST : reader.of(path));
    }
    return signs;
  }

  /** What a file with no sign is taken for: lest, unless only other frameworks are in use. */
  private static Framework usual(Collection<@Nullable Framework> signs) {
    for (Framework framework : List.of(Framework.LEST, Framework.JEST, Framework.TESTEZ)) {
      if (signs.contains(framework)) {
        return framework;
      }
    }
    return Framework.LEST;
  }

  /** Under TestEZ or Jest a wrong guess fails to load, and so cannot pass unseen. */
  private static @Nullable Framework guess(
      Workspace workspace, Suite suite, String path, Framework usual) {
    Framework framework = hasJestConfig(workspace, path) ? Framework.JEST : usual;
    boolean fits =
        switch (framework) {
          case JEST -> Signs.isNamedAsSpec(path);
          case TESTEZ -> Signs.isNamed(path, ".spec");
          default -> path.endsWith(LEST_ENDING);
        };
    return fits || !suite.implicit() ? framework : null;
  }

  private static boolean hasJestConfig(Workspace workspace, String path) {
    for (String folder = path; !folder.isEmpty(); ) {
      folder = Paths.parent(folder);
      if (workspace.isFile(Paths.join(folder, "jest.config.lua"))
          || workspace.isFile(Paths.join(folder, "jest.config.luau"))) {
        return true;
      }
    }
    return false;
  }

  /** A submodule's specs are not the user's, unless a glob spells out its folder. */
  private static List<String> submodulesLeftOut(Workspace workspace, Suite suite) {
    return Submodules.of(workspace).stream()
        .filter(
            folder ->
                suite.include().anchors().stream().noneMatch(at -> Paths.isWithin(at, folder)))
        .toList();
  }
}
