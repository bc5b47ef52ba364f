package dev.troupe.project.config;

import dev.troupe.input.TextFile;
import dev.troupe.project.files.FileFinder;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the project that a folder with no config belongs to. */
final class ProjectRoot {
  /** The files that show a folder to be a project. */
  private static final Pattern MANIFEST =
      Pattern.compile(
          ".*\\.project\\.jsonc?|(wally|pesde|rotriever)\\.toml|(package|sourcemap)\\.json");

  /** By manifest, the text with which it lists packages that are installed together. */
  private static final Map<String, String> LISTS_PACKAGES =
      Map.of(
          "package.json", "\"workspaces\"",
          "pesde.toml", "workspace_members",
          "rotriever.toml", "[workspace]");

  private ProjectRoot() {}

  /**
   * The nearest folder at or above {@code directory} with a config, or else with a list of
   * packages, or else with any manifest. The search stays inside the repository.
   */
  static Path around(Path directory) {
    List<Path> folders = foldersUpFrom(directory);
    return Stream.<Predicate<Path>>of(
            folder -> ProjectReader.configIn(folder) != null,
            ProjectRoot::listsPackages,
            ProjectRoot::hasManifest)
        .flatMap(sign -> folders.stream().filter(sign).findFirst().stream())
        .findFirst()
        .orElse(directory);
  }

  /** False if {@code directory} is a project of its own, in which {@code outer} has no spec. */
  static boolean covers(Project outer, Path directory) {
    if (!hasManifest(directory)) {
      return true;
    }
    return new FileFinder(outer.root())
        .find(Globs.of("**").under(Paths.of(outer.root(), directory))).stream()
            .anyMatch(file -> outer.suites().stream().anyMatch(suite -> suite.holds(file)));
  }

  /** What lies in the home folder or the shared temporary one is nobody's project. */
  private static List<Path> foldersUpFrom(Path directory) {
    var shared =
        List.of(
            Path.of(System.getProperty("user.home")),
            Path.of(System.getProperty("java.io.tmpdir")));
    var folders = new ArrayList<>(List.of(directory));
    for (Path at = directory.getParent();
        at != null && !shared.contains(at) && !Files.exists(folders.getLast().resolve(".git"));
        at = at.getParent()) {
      folders.add(at);
    }
    return folders;
  }

  private static boolean listsPackages(Path folder) {
    return LISTS_PACKAGES.entrySet().stream()
        .anyMatch(
            manifest -> {
              Path file = folder.resolve(manifest.getKey());
              return Files.isRegularFile(file) && TextFile.read(file).contains(manifest.getValue());
            });
  }

  private static boolean hasManifest(Path folder) {
    String[] names = folder.toFile().list();
    return names != null && Stream.of(names).anyMatch(MANIFEST.asMatchPredicate());
  }
}
