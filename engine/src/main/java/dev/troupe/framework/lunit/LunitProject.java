package dev.troupe.framework.lunit;

import dev.troupe.model.block.Framework;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Workspace;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Lunit project, once it has been compiled.
 *
 * @param compileTime zero if nothing had to be compiled
 * @param synced null unless the tests are for Studio, and an open one could hold them
 */
public record LunitProject(
    LunitSettings settings, Duration compileTime, @Nullable SyncedPlace synced) {

  /** The project of the run that {@code workspace} belongs to, if it planned this Lunit recipe. */
  public static @Nullable LunitProject of(Workspace workspace, Recipe recipe) {
    return recipe.framework() == Framework.LUNIT ? LunitRun.of(workspace).project() : null;
  }

  /** What a run in Studio would find if it compiled nothing. Null if no test has been compiled. */
  public static @Nullable LunitProject asCompiled(Workspace workspace, LunitSettings settings) {
    Map<String, String> modules =
        CompiledModules.of(workspace, settings, LunitSuites.testFiles(workspace, settings));
    if (modules.isEmpty()) {
      return null;
    }
    var kind = ProjectKind.of(workspace, settings, true, modules.values());
    var layout = new RuntimeLayout(workspace, settings, kind);
    return new LunitProject(
        settings, Duration.ZERO, SyncedPlace.of(workspace, kind, layout, modules.values()));
  }
}
