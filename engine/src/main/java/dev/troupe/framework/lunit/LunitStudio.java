package dev.troupe.framework.lunit;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.plan.StudioSetup;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.typescript.NodeModules;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the {@code lunit.studio.*} settings into what the Studio backend takes. */
final class LunitStudio {
  private static final Pattern USUAL_BUILD = Pattern.compile("\\bnpx rojo ");

  private LunitStudio() {}

  /**
   * For a project that has just been compiled. {@code synced} is null if no place could hold it.
   */
  static StudioSetup of(
      Workspace workspace, LunitSettings settings, Recipe recipe, @Nullable SyncedPlace synced) {
    return setup(
        workspace,
        settings,
        recipe,
        synced,
        synced != null
            ? null
            : "no *.project.json here is a place that holds the tests, lunit and RuntimeLib (add one for Rojo to serve, or set lunit.studio.rojoProject)");
  }

  /** What a run would find if it compiled nothing. */
  static StudioSetup asCompiled(
      Workspace workspace, LunitSettings settings, Recipe recipe, Collection<String> modules) {
    if (modules.isEmpty()) {
      return setup(workspace, settings, recipe, null, null);
    }
    try {
      var kind = ProjectKind.of(workspace, settings, true, modules);
      return of(
          workspace,
          settings,
          recipe,
          SyncedPlace.of(workspace, kind, new RuntimeLayout(workspace, settings, kind), modules));
    } catch (ToolError e) {
      return setup(workspace, settings, recipe, null, e.getMessage());
    }
  }

  private static StudioSetup setup(
      Workspace workspace,
      LunitSettings settings,
      Recipe recipe,
      @Nullable SyncedPlace synced,
      @Nullable String placeObstacle) {
    LunitSettings.Studio studio = settings.studio();
    LunitSettings.LiveSync sync = studio.liveSync();
    String obstacle =
        !studio.enabled()
            ? "lunit.studio.enabled is false"
            : !sync.enabled() ? "lunit.studio.liveSync.enabled is false" : placeObstacle;
    long loadMs = sync.loadTimeout().isZero() ? recipe.timeoutMs() : sync.loadTimeout().toMillis();
    var live =
        new StudioSetup.Live(
            obstacle,
            synced == null ? null : synced.rojoFile(),
            synced == null ? Map.of() : Map.of("runtime", synced.runtime(), "loadMs", loadMs),
            sync.syncDelay(),
            sync.timeout(),
            studio.testTimeout());
    var build =
        new StudioSetup.Build(
            withoutNpx(workspace, studio.buildPlaceTemplate()),
            "check that Rojo is installed, connect it to an open Studio, or set lunit.studio.rojoProject",
            studio.projectFile(),
            studio.placeFile());
    return new StudioSetup(
        recipe.suite(),
        live,
        new StudioSetup.Launch(
            studio.executablePath(),
            "lunit.studio.executablePath",
            settings.env(),
            build,
            studio.bootstrapScript(),
            studio.outputFile(),
            studio.quitAfterExecution(),
            studio.timeout()));
  }

  /** Asked for a Rojo that the project does not install, npx would fetch a stranger's package. */
  private static String withoutNpx(Workspace workspace, String command) {
    return NodeModules.find(workspace, ".bin/rojo") == null
        ? USUAL_BUILD.matcher(command).replaceAll("rojo ")
        : command;
  }
}
