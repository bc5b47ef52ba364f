package dev.troupe.pipeline.discovery;

import static java.util.stream.Collectors.toSet;

import dev.troupe.model.block.Framework;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Paths;
import dev.troupe.source.rojo.RojoChoice;
import dev.troupe.source.rojo.RojoTree;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each Luau spec of one suite its recipe. */
final class SuiteSurvey {
  private static final int MAX_NAMED = 3;

  private final DiscoveryContext context;
  private final Suite suite;
  private final DetectedSpecs found;
  private final Map<Framework, Recipe> recipes = new EnumMap<>(Framework.class);
  private final Map<List<Object>, Recipe> placed = new HashMap<>();
  private @Nullable RojoChoice rojo;

  SuiteSurvey(DiscoveryContext context, Suite suite) {
    this.context = context;
    this.suite = suite;
    Set<String> named =
        context.request().selection().targets().stream().map(Target::path).collect(toSet());
    // A spec also runs if one after it in its group is named.
    boolean anyMayRun = named.isEmpty() || !suite.groups().isEmpty();
    found =
        DetectedSpecs.of(
            context.workspace(),
            suite,
            path -> anyMayRun || named.stream().anyMatch(name -> Paths.isWithin(path, name)));
  }

  List<Discovered.Spec> specs() {
    var specs = new ArrayList<Discovered.Spec>();
    for (var spec : found.bySpec().entrySet()) {
      String path = spec.getKey();
      specs.add(new Discovered.Spec(Target.whole(path), recipeOf(path, spec.getValue())));
    }
    return specs;
  }

  /**
   * A note on the files that look like specs and will not run. lest itself says nothing of them.
   */
  List<String> notes() {
    List<String> unknown = found.unknown();
    if (unknown.isEmpty() || List.copyOf(recipes.keySet()).equals(List.of(Framework.LEST))) {
      return List.of();
    }
    String named = String.join(", ", unknown.subList(0, Math.min(unknown.size(), MAX_NAMED)));
    return List.of(
        "left out %s%s, which Troupe does not take for specs unasked; to run them, add a suite with `include` and `framework` to troupe.toml"
            .formatted(
                named,
                unknown.size() > MAX_NAMED
                    ? " and " + (unknown.size() - MAX_NAMED) + " more"
                    : ""));
  }

  Recipe recipeOf(String path, Framework framework) {
    Recipe recipe =
        recipes.computeIfAbsent(
            framework, _ -> Recipes.of(context.request(), suite, framework, found.bySpec().size()));
    if (recipe.host() != Host.ROBLOX) {
      return recipe;
    } else if (rojo == null) {
      rojo = new RojoChoice(context.workspace(), suite);
    }
    String project = rojo.of(path);
    return project == null
        ? recipe
        : placed.computeIfAbsent(
            List.of(framework, project),
            _ -> recipe.with(recipe.mode(), Map.of(RojoTree.OPTION, project)));
  }
}
