package dev.troupe.pipeline.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Submodules;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the roblox-ts specs that have no compiled module among a suite's files. */
final class UnbuiltSpecs {
  private static final String SOURCES = "**/*.{spec,test}.{ts,tsx}";

  private static final Pattern NODE_IMPORT =
      Pattern.compile("from\\s*[\"'](vitest|mocha|@jest/globals|@playwright/test|node:|bun:)");

  private UnbuiltSpecs() {}

  static List<String> of(Workspace workspace, Suite suite) {
    var unbuilt = new ArrayList<>(Submodules.findOutside(workspace, SOURCES));
    if (unbuilt.isEmpty()) {
      return unbuilt;
    }
    var byName = new HashMap<String, List<String>>();
    unbuilt.forEach(
        source -> byName.computeIfAbsent(moduleName(source), _ -> new ArrayList<>()).add(source));
    // A module accounts for one source: of its namesakes, the one whose folders are most like its
    // own.
    for (String module : workspace.find(suite.include())) {
      byName.getOrDefault(moduleName(module), List.of()).stream()
          .max(
              Comparator.comparingInt((String source) -> likeness(source, module))
                  .thenComparingInt(source -> -source.length()))
          .ifPresent(unbuilt::remove);
    }
    unbuilt.removeIf(source -> suite.exclude().matches(source) || isForNode(workspace, source));
    return unbuilt;
  }

  private static String moduleName(String path) {
    String name = Paths.name(path);
    return name.substring(0, name.lastIndexOf('.')).replaceFirst("^index\\.", "init.");
  }

  /** How many folders two paths share at their start and at their end. */
  private static int likeness(String left, String right) {
    List<String> lefts = List.of(Paths.parent(left).split("/", -1));
    List<String> rights = List.of(Paths.parent(right).split("/", -1));
    return sharedStart(lefts, rights) + sharedStart(lefts.reversed(), rights.reversed());
  }

  private static int sharedStart(List<String> left, List<String> right) {
    int count = 0;
    while (count < Math.min(left.size(), right.size())
        && left.get(count).equals(right.get(count))) {
      count++;
    }
    return count;
  }

  /** A repository may also hold a website or a tool, whose tests are another runner's. */
  private static boolean isForNode(Workspace workspace, String source) {
    String code = textOf(workspace, source);
    if (NODE_IMPORT.matcher(code).find()) {
      return true;
    }
    var settings = new StringBuilder(code);
    for (String folder = source; !folder.isEmpty(); ) {
      folder = Paths.parent(folder);
      settings.append(textOf(workspace, Paths.join(folder, "tsconfig.json")));
      String manifest = Paths.join(folder, "package.json");
      if (workspace.isFile(manifest)) {
        settings.append(textOf(workspace, manifest));
        return settings.indexOf("@rbxts") < 0 && settings.indexOf("roblox-ts") < 0;
      }
    }
    return false;
  }

  private static String textOf(Workspace workspace, String path) {
    return workspace.isFile(path) ? new String(workspace.read(path).bytes(), UTF_8) : "";
  }
}
