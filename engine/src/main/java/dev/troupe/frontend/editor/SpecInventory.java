package dev.troupe.frontend.editor;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.framework.SpecCandidate;
import dev.troupe.framework.SuiteSpecs;
import dev.troupe.framework.jest.Jest;
import dev.troupe.framework.lunit.Lunit;
import dev.troupe.framework.lunit.LunitOptions;
import dev.troupe.framework.lunit.LunitSettings;
import dev.troupe.framework.lunit.TagRules;
import dev.troupe.frontend.runner.Runner;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Block;
import dev.troupe.model.request.Selection;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.typescript.ImportGraph;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's spec files as they are on disk. Taking it compiles nothing, and runs no spec.
 *
 * @param specs by path
 * @param lunit the settings, if the project has a Lunit suite
 */
record SpecInventory(Project project, Map<String, Spec> specs, @Nullable LunitSettings lunit) {
  /** A spec, and the suites that hold it. */
  record Spec(String framework, List<Suite> suites) {
    boolean isLunit() {
      return framework.equals(Lunit.NAME);
    }
  }

  /** Asks discovery for the specs of every suite. */
  static SpecInventory take(Runner runner, Project project) {
    var specs = new TreeMap<String, Spec>(Paths.ORDER);
    for (SuiteSpecs found :
        runner.discover(project, Selection.of(project.suites(), null)).suites()) {
      for (var spec : found.specs()) {
        specs
            .computeIfAbsent(
                spec.path(), _ -> new Spec(spec.recipe().framework(), new ArrayList<>()))
            .suites
            .add(found.suite());
      }
    }
    var workspace = new Workspace(project.root(), project.environment(), false);
    return new SpecInventory(
        project,
        new LinkedHashMap<>(specs),
        project.hasSuiteOf(Lunit.NAME)
            ? runner.lunit().settings(workspace, LunitOptions.USUAL)
            : null);
  }

  /** The profiles that can run some of {@code spec}. */
  List<Profile> profilesOf(Spec spec) {
    return Stream.of(Profile.values())
        .filter(profile -> isSetUp(profile) && spec.suites.stream().anyMatch(profile::admits))
        .toList();
  }

  List<Message.Offer> offers() {
    var profiles = EnumSet.noneOf(Profile.class);
    specs.values().forEach(spec -> profiles.addAll(profilesOf(spec)));
    return profiles.stream().map(Profile::offer).toList();
  }

  /** What a profile makes of the tags of Lunit's tests. */
  TagRules tagRules(Profile profile) {
    return TagRules.of(
        requireNonNullElse(profile.backend(), Backend.NATIVE),
        lunit == null || profile.isFull() ? List.of() : lunit.lune().slowTags());
  }

  boolean usesOpenStudio() {
    return lunit == null
        ? project.suites().stream().anyMatch(Suite::live)
        : lunit.studio().enabled() && lunit.studio().liveSync().enabled();
  }

  /** Whether a change to {@code path} could make this out of date. */
  boolean dependsOn(String path) {
    if (specs.containsKey(path)) {
      return !Files.isRegularFile(project.root().resolve(path));
    }
    return isSettings(path)
        || (lunit != null && lunit.isTestFile(path))
        || (Paths.isTypeScript(path) && SpecCandidate.isNamedAsSpec(path))
        // A framework's own config may take any module for a spec.
        || (Paths.isLuau(path)
            && specs.values().stream().anyMatch(spec -> spec.framework.equals(Jest.NAME)))
        || project.suites().stream().anyMatch(suite -> suite.holds(path))
        || Files.isDirectory(project.root().resolve(path))
        || specs.keySet().stream().anyMatch(spec -> Paths.isWithin(spec, path));
  }

  /**
   * The specs whose verdicts a change to {@code paths} could alter, as watch mode judges. It
   * blocks.
   */
  Set<String> affectedBy(Runner runner, Set<String> paths) {
    if (paths.stream().anyMatch(this::isSettings)) {
      return specs.keySet();
    }
    var affected = new HashSet<String>();
    var unbuilt = new LinkedHashSet<String>();
    Predicate<String> importsChange =
        lunit == null
            ? _ -> false
            : ImportGraph.affectedBy(
                new Workspace(project.root(), project.environment(), false),
                lunit.compile(),
                paths);
    specs.forEach(
        (path, spec) -> {
          if (!spec.isLunit()) {
            spec.suites.forEach(suite -> unbuilt.add(suite.name()));
          } else if (importsChange.test(path)) {
            affected.add(path);
          }
        });
    if (!unbuilt.isEmpty()) {
      var changes = new Selection.InPaths(paths, Set.of());
      var selection =
          new Selection(List.copyOf(unbuilt), List.of(), null, null, null, false, changes, false);
      for (Block block : runner.plan(project, selection)) {
        block.targets().forEach(target -> affected.add(target.path()));
      }
    }
    return affected;
  }

  boolean isSettings(String path) {
    return project.isSettingsFile(path)
        || path.equals(LunitSettings.FILE)
        || path.equals("package.json")
        || Paths.name(path).startsWith("jest.config.")
        || path.endsWith(".project.json");
  }

  private boolean isSetUp(Profile profile) {
    return switch (profile) {
      case HEADLESS_FULL, LUNE_FULL -> lunit != null && !lunit.lune().slowTags().isEmpty();
      case STUDIO -> lunit == null || lunit.studio().enabled();
      case FARM -> project.settings().farmUrl() != null;
      case HEADLESS, LUNE, CLOUD, GARGANTUAN -> true;
    };
  }
}
