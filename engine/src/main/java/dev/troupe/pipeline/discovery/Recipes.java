package dev.troupe.pipeline.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.framework.Framework;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.request.RunRequest;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoTree;
import java.util.HashMap;
import java.util.Map;

/** Works out how a suite's specs are run. */
final class Recipes {

  private Recipes() {}

  static Recipe of(RunRequest request, Suite suite, Framework framework, int specCount) {
    var settings = request.project().ownerOf(suite.folder()).settings();
    Recipe.Mode mode =
        request.mode() == Recipe.Mode.COVER && !suite.backend().measuresCoverage()
            ? Recipe.Mode.RUN
            : request.mode();
    // A project's own copy of lest cannot list its tests without running them.
    var requires =
        mode == Recipe.Mode.COLLECT
            ? new Recipe.Requires(settings.requires().aliases(), null)
            : settings.requires();
    return new Recipe(
        suite.name(),
        suite.backend(),
        framework.name(),
        requireNonNullElse(suite.host(), framework.usualHost()),
        mode,
        suite.setup(),
        requireNonNullElse(
            request.policy().timeoutMs() != null ? request.policy().timeoutMs() : suite.timeoutMs(),
            framework.usualTimeoutMs(settings.timeoutMs(), suite.backend(), specCount)),
        request.selection().filter(),
        requires,
        new Recipe.Machine(
            settings.memoryMb(), Workspace.optimises(request.project().environment())),
        options(suite, framework));
  }

  private static Map<String, Object> options(Suite suite, Framework framework) {
    var options = new HashMap<>(framework.options(suite.backend()));
    // With `[place] rojo`, a spec's modules are found in the place.
    if (suite.place().rojo() != null && suite.backend().opensPlace()) {
      options.put(RojoTree.OPTION, suite.place().rojo());
    }
    if (!suite.folder().isEmpty()) {
      options.put(Recipe.MEMBER, suite.folder());
    }
    return options;
  }
}
