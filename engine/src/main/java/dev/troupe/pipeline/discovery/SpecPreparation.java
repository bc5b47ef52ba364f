package dev.troupe.pipeline.discovery;

import dev.troupe.framework.DiscoveryContext;
import dev.troupe.framework.Framework;
import dev.troupe.framework.RunnerScripts;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.Darklua;
import dev.troupe.source.rojo.RojoTree;
import java.util.HashMap;
import java.util.Map;

/** Works out the globals and the runner script that each spec of a suite starts with. */
final class SpecPreparation {
  private final Workspace workspace;
  private final Suite suite;
  private final Map<String, String> environment;
  private final Map<Framework, RunnerScripts> runners = new HashMap<>();

  SpecPreparation(DiscoveryContext context, Suite suite) {
    workspace = context.workspace();
    this.suite = suite;
    environment = context.request().project().ownerOf(suite.folder()).environment();
  }

  /** Adds them to a recipe that already names the spec's tree. */
  Recipe addTo(Recipe recipe, String spec, Framework framework) {
    Recipe prepared = recipe;
    var globals = new HashMap<String, Object>();
    if (recipe.host() == Host.ROBLOX) {
      globals.putAll(Darklua.globals(workspace, spec, environment));
    }
    if (usesRunnerScript(framework, recipe)) {
      RunnerScripts scripts =
          runners.computeIfAbsent(
              framework, _ -> new RunnerScripts(workspace, framework.runnerCalls()));
      String script = scripts.of(spec, () -> RojoTree.of(workspace, recipe));
      if (script != null) {
        prepared =
            recipe
                .withRunnerScript(script)
                .withOption("hasProcessService", scripts.expectsProcessService(script))
                .withOption(
                    "runsBesideModel",
                    scripts.expectsModelBeside(script, RojoTree.of(workspace, recipe)));
        globals.putAll(scripts.globalsOf(script));
      }
    }

    globals.putAll(suite.preparation().globals());
    return globals.isEmpty() ? prepared : prepared.withOption(Recipe.GLOBALS, globals);
  }

  /**
   * Whether a file starts the specs seen so far. It is then no spec, even if it is named spec.lua.
   */
  boolean isRunnerScript(String path) {
    return runners.values().stream().anyMatch(scripts -> scripts.all().contains(path));
  }

  /** In a real engine, the place's own scripts have their turn. */
  private boolean usesRunnerScript(Framework framework, Recipe recipe) {
    return suite.preparation().usesRunnerScript()
        && !framework.runnerCalls().isEmpty()
        && recipe.host() == Host.ROBLOX
        && !recipe.backend().isEngine();
  }
}
