package dev.troupe.source.typescript;

import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Pairs TypeScript files with the modules compiled from them, by their paths. The compile command
 * may use any number of {@code tsconfig} files, so none of them is relied on.
 */
public final class CompiledModules {
  /** What roblox-ts compiles runs on a runtime and on packages that are not the project's code. */
  public static final Globs RUNTIME_FILES =
      Globs.of(
          "**/node_modules/**",
          "**/include/{RuntimeLib,Promise}.{lua,luau}",
          "**/*.test.{lua,luau}");

  private static final Pattern ENDING = Pattern.compile("\\.(tsx?|luau?)$");

  /**
   * A possible pair.
   *
   * @param packageDepth how deep the nested package is that holds both, or 0
   * @param sharedNames how many names their paths end with in common
   */
  private record Pair(
      String source, String module, int packageDepth, boolean isInOutDir, int sharedNames) {}

  private static final Comparator<Pair> BEST_FIRST =
      Comparator.comparingInt(Pair::packageDepth)
          .thenComparing(Pair::isInOutDir)
          .thenComparingInt(Pair::sharedNames)
          .thenComparingInt(pair -> -pair.source.length() - pair.module.length())
          .reversed();

  private CompiledModules() {}

  /** The module of each source that has one. */
  public static Map<String, String> of(
      Workspace workspace, CompileSettings settings, List<String> sources) {
    var byName = new HashMap<String, List<String>>();
    for (String module : candidates(workspace, settings)) {
      byName.computeIfAbsent(namesOf(module).getLast(), _ -> new ArrayList<>()).add(module);
    }
    var pairs = new ArrayList<Pair>();
    for (String source : sources) {
      List<String> names = namesOf(source);
      for (String module : byName.getOrDefault(names.getLast(), List.of())) {
        int shared = sharedStart(names.reversed(), namesOf(module).reversed());
        boolean isInOutDir = Paths.isWithin(module, settings.outDir());
        int depth = packageDepth(workspace, source, module);
        // Under the out folder, the whole of a module's path comes from its source.
        boolean fits =
            isInOutDir
                ? shared >= namesOf(module).size() - depthOf(settings.outDir())
                : !Paths.parent(module).equals(Paths.parent(source));
        if (fits) {
          pairs.add(new Pair(source, module, depth, isInOutDir, shared));
        }
      }
    }
    pairs.sort(BEST_FIRST);
    var modules = new LinkedHashMap<String, String>();
    var taken = new HashSet<String>();
    for (Pair pair : pairs) {
      if (!modules.containsKey(pair.source) && taken.add(pair.module)) {
        modules.put(pair.source, pair.module);
      }
    }
    return modules;
  }

  public static String withoutEnding(String path) {
    return ENDING.matcher(path).replaceFirst("");
  }

  private static Set<String> candidates(Workspace workspace, CompileSettings settings) {
    var modules = new LinkedHashSet<String>();
    for (String folder : List.of(settings.outDir(), settings.testsRoot())) {
      Path start = workspace.root().resolve(folder).normalize();
      if (Files.isDirectory(start)
          && (modules.isEmpty() || !Paths.isWithin(folder, settings.outDir()))) {
        var finder = folder.isEmpty() ? workspace : new Workspace(start, Map.of(), false);
        finder
            .find(Globs.of("**/*.{luau,lua}"))
            .forEach(path -> modules.add(Paths.join(folder, path)));
      }
    }
    return modules;
  }

  /** The names along a path, with the last as the compiler spells it. */
  private static List<String> namesOf(String path) {
    var names = new ArrayList<>(List.of(withoutEnding(path).split("/")));
    String last = names.getLast();
    if (last.equals("index") || last.startsWith("index.")) {
      names.set(names.size() - 1, "init" + last.substring("index".length()));
    }
    return names;
  }

  private static int depthOf(String folder) {
    return folder.isEmpty() ? 0 : folder.split("/", -1).length;
  }

  private static int sharedStart(List<String> left, List<String> right) {
    int shared = 0;
    while (shared < Math.min(left.size(), right.size())
        && left.get(shared).equals(right.get(shared))) {
      shared++;
    }
    return shared;
  }

  private static int packageDepth(Workspace workspace, String source, String module) {
    for (String folder = Paths.parent(source); !folder.isEmpty(); folder = Paths.parent(folder)) {
      if (Paths.isWithin(module, folder) && workspace.isFile(folder + "/tsconfig.json")) {
        return depthOf(folder);
      }
    }
    return 0;
  }
}
