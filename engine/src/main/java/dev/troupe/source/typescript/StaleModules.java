package dev.troupe.source.typescript;

import dev.troupe.input.TextFile;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Workspace;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds compiled tests that a good compile left as they were, although their source has changed.
 * That happens when a {@code tsconfig} leaves the tests out, or writes them somewhere else.
 */
final class StaleModules {
  /** With this option, a compile rightly leaves alone a module whose text would be the same. */
  private static final String SPARING = "writeOnlyChanged";

  private StaleModules() {}

  /** The sources among {@code modules} whose module is out of date. Call it after each compile. */
  static Set<String> among(
      Workspace workspace, CompileSettings settings, Path storage, Map<String, String> modules) {
    Path file = storage.resolve("modules");
    // For each module and time of writing, the source that it was first seen with.
    var known = new HashMap<String, String>();
    for (String line : (Files.exists(file) ? TextFile.read(file) : "").lines().toList()) {
      int space = line.indexOf(' ');
      known.put(line.substring(space + 1), line.substring(0, Math.max(space, 0)));
    }
    var current = new HashMap<String, String>();
    var stale = new HashSet<String>();
    modules.forEach(
        (source, module) -> {
          File output = workspace.root().resolve(module).toFile();
          String written = output.lastModified() + " " + output.length() + " " + module;
          String digest = workspace.read(source).digest().hex();
          current.put(written, known.getOrDefault(written, digest));
          if (!digest.equals(current.get(written))) {
            stale.add(source);
          }
        });
    if (!current.equals(known)) {
      TextFile.replace(
          file,
          current.entrySet().stream()
              .map(entry -> entry.getValue() + " " + entry.getKey() + "\n")
              .collect(Collectors.joining()));
    }
    return stale.isEmpty() || isSparing(workspace, settings) ? Set.of() : stale;
  }

  private static boolean isSparing(Workspace workspace, CompileSettings settings) {
    return CompileCommand.of(workspace, settings.command()).expanded().contains(SPARING)
        || workspace.find(Globs.of("**/tsconfig*.json")).stream()
            .anyMatch(config -> workspace.read(config).text().contains(SPARING));
  }
}
