package dev.troupe.frontend.editor;

import dev.troupe.framework.lunit.LunitSettings;
import dev.troupe.framework.lunit.LunitSuites;
import dev.troupe.framework.lunit.LunitTests;
import dev.troupe.model.block.Framework;
import dev.troupe.model.result.TestCase;
import dev.troupe.pipeline.discovery.DetectedSpecs;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's spec files as they are on disk. Taking it runs no code and compiles nothing.
 *
 * @param specs by path
 * @param lunit the settings, if the project has a Lunit suite
 */
public record SpecInventory(
    Project project, Map<String, Spec> specs, @Nullable LunitSettings lunit) {
  /** A spec, and the suites that hold it. */
  public record Spec(Framework framework, List<Suite> suites) {
    boolean isLunit() {
      return framework == Framework.LUNIT;
    }
  }

  /**
   * Finds the specs of every suite.
   *
   * @param settings the {@code lunit.*} settings beneath the project's own
   */
  public static SpecInventory take(Project project, Path cache, Map<String, ?> settings) {
    var workspace = new Workspace(project.root(), project.environment(), false);
    var specs = new TreeMap<String, Spec>(Paths.ORDER);
    LunitSettings lunit = null;
    for (Suite suite : project.suites()) {
      BiConsumer<String, Framework> add =
          (path, framework) ->
              specs
                  .computeIfAbsent(path, _ -> new Spec(framework, new ArrayList<>()))
                  .suites
                  .add(suite);
      if (suite.framework() == Framework.LUNIT) {
        lunit = lunit != null ? lunit : LunitSettings.read(workspace, cache, settings);
        LunitSuites.specsOf(workspace, suite, lunit)
            .forEach(path -> add.accept(path, Framework.LUNIT));
      } else {
        DetectedSpecs.of(workspace, suite).bySpec().forEach(add);
      }
    }
    return new SpecInventory(project, new LinkedHashMap<>(specs), lunit);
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

  boolean isSlow(TestCase test) {
    return lunit != null && LunitTests.hasTag(test, lunit.lune().slowTags());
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
        || project.suites().stream().anyMatch(suite -> suite.holds(path))
        || Files.isDirectory(project.root().resolve(path))
        || specs.keySet().stream().anyMatch(spec -> Paths.isWithin(spec, path));
  }

  boolean isSettings(String path) {
    return project.settingsFiles().contains(path)
        || path.equals(LunitSettings.FILE)
        || path.equals("package.json")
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
