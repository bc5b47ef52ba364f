package dev.troupe.pipeline.discovery;

import dev.troupe.framework.Spec;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.result.Words;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoTree;
import dev.troupe.source.rojo.SavedModules;
import java.util.List;
import java.util.regex.Pattern;

/** Tells of the specs that have no file, because they are saved inside a model or a place. */
final class BuriedSpecs {
  private static final Pattern SPEC_NAME = Pattern.compile(".+\\.(spec|test)");

  private BuriedSpecs() {}

  static List<String> complaints(Workspace workspace, Suite suite, List<Spec> specs) {
    List<String> buried =
        specs.stream()
            .map(Spec::recipe)
            .filter(recipe -> recipe.host() == Host.ROBLOX)
            .distinct()
            .flatMap(recipe -> in(workspace, suite, recipe).stream())
            .distinct()
            .toList();
    if (buried.isEmpty()) {
      return List.of();
    }
    return List.of(
        "%s did not run, since a spec inside a model or place file cannot; move it to a file of its own, or put exclude = [\"%s\"] under [settings] in troupe.toml"
            .formatted(Words.some(buried), buried.getFirst()));
  }

  private static List<String> in(Workspace workspace, Suite suite, Recipe recipe) {
    try {
      return SavedModules.named(workspace, RojoTree.of(workspace, recipe), SPEC_NAME).stream()
          .filter(
              path -> !suite.exclude().matches(path + ".luau") && !suite.exclude().matches(path))
          .toList();
    } catch (ToolError _) {
      // Each spec that uses the tree reports this.
      return List.of();
    }
  }
}
