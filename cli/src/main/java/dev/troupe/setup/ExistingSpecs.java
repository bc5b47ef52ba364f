package dev.troupe.setup;

import dev.troupe.block.Framework;
import dev.troupe.block.Host;
import dev.troupe.detect.Frameworks;
import dev.troupe.detect.RojoChoice;
import dev.troupe.files.Globs;
import dev.troupe.files.Workspace;
import dev.troupe.lunit.LunitSettings;
import dev.troupe.project.ProjectReader;
import dev.troupe.project.Suite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes down what a run with no config finds in a project that has Lunit, TestEZ or Jest specs.
 */
final class ExistingSpecs {
  private final Workspace workspace;
  private final Prompter prompter;
  private final Suite implicit;
  private final Map<String, Framework> specs;

  ExistingSpecs(Workspace workspace, Prompter prompter) {
    this.workspace = workspace;
    this.prompter = prompter;
    implicit = ProjectReader.implicitSuite(workspace.root());
    specs = Frameworks.of(workspace, implicit).bySpec();
  }

  /** Null if there are no specs but lest's. */
  @Nullable Blueprint blueprint() {
    var suites = new ArrayList<Blueprint.SuiteTable>();
    for (Suite suite : ProjectReader.bare(workspace.root(), Map.of()).suites()) {
      if (suite.framework() == Framework.LUNIT) {
        suites.add(lunitSuite(suite.name()));
      }
    }
    if (suites.isEmpty() && specs.values().stream().allMatch(Framework.LEST::equals)) {
      return null;
    } else if (!specs.isEmpty()) {
      suites.add(luauSuite());
    }
    return new Blueprint(null, suites, rojoProject());
  }

  private Blueprint.SuiteTable lunitSuite(String name) {
    var settings = LunitSettings.read(workspace, workspace.root(), Map.of());
    return new Blueprint.SuiteTable(
        name,
        settings.testGlob().patterns(),
        List.of(
            "exclude = " + Blueprint.list(settings.excludeGlob().patterns()),
            keyOf(Framework.LUNIT)));
  }

  private Blueprint.SuiteTable luauSuite() {
    Set<Framework> frameworks = Set.copyOf(specs.values());
    List<String> include = specs.keySet().stream().map(ExistingSpecs::globOf).distinct().toList();
    List<String> others =
        workspace.find(Globs.of(include)).stream()
            .filter(path -> !specs.containsKey(path))
            .map(Globs::literal)
            .toList();
    var keys = new ArrayList<String>();
    if (!others.isEmpty()) {
      keys.add("exclude = " + Blueprint.list(others));
    }
    if (frameworks.size() == 1) {
      keys.add(keyOf(frameworks.iterator().next()));
    }
    return new Blueprint.SuiteTable(implicit.name(), include, keys);
  }

  private static String keyOf(Framework framework) {
    return "framework = " + Blueprint.quoted(framework.toString());
  }

  /** Null also where specs belong to different projects, which each run then works out. */
  private @Nullable String rojoProject() {
    var choice = new RojoChoice(workspace, implicit);
    List<List<String>> answers =
        specs.entrySet().stream()
            .filter(spec -> spec.getValue().usualHost() == Host.ROBLOX)
            .map(spec -> choice.bestFor(spec.getKey()))
            .distinct()
            .toList();
    for (List<String> files : answers) {
      if (files.size() > 1) {
        return prompter.choose("Which Rojo project do the specs run in?", files);
      }
    }
    return answers.size() == 1 && !answers.getFirst().isEmpty()
        ? answers.getFirst().getFirst()
        : null;
  }

  /** Takes in the specs of the same kind that are added under the same top folder later. */
  private static String globOf(String spec) {
    int slash = spec.indexOf('/');
    String top = slash < 0 ? "" : Globs.literal(spec.substring(0, slash)) + "/**/";
    String extension = spec.substring(spec.lastIndexOf('.'));
    for (String ending : List.of(".spec", ".test", ".spec/init")) {
      if (spec.substring(slash + 1).endsWith(ending + extension)) {
        return top + "*" + ending + extension;
      }
    }
    return spec.contains("/__tests__/") ? top + "__tests__/**/*" + extension : Globs.literal(spec);
  }
}
