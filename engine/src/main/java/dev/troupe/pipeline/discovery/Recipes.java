package dev.troupe.pipeline.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Framework;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.request.RunRequest;
import dev.troupe.project.config.Suite;
import dev.troupe.source.rojo.RojoTree;
import java.time.Duration;
import java.util.Map;

/** Works out how a suite's specs are run. */
final class Recipes {
  /** What lest adds to its limit wherever a runtime or an engine has to start. */
  private static final long START_UP_MS = 10_000;

  /** For the frameworks that have no limit of their own. */
  private static final long PATIENT_MS = Duration.ofMinutes(30).toMillis();

  private Recipes() {}

  static Recipe of(RunRequest request, Suite suite, Framework framework, int specCount) {
    var settings = request.project().settings();
    Recipe.Mode mode =
        request.mode() == Recipe.Mode.COVER && suite.backend() != Backend.NATIVE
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
        framework,
        requireNonNullElse(suite.host(), framework.usualHost()),
        mode,
        suite.setup(),
        requireNonNullElse(
            suite.timeoutMs(),
            usualTimeoutMs(settings.timeoutMs(), suite.backend(), framework, specCount)),
        request.selection().filter(),
        requires,
        new Recipe.Machine(
            settings.memoryMb(),
            !"0".equals(request.project().environment().get("TROUPE_OPTIMISE"))),
        placeOptions(suite));
  }

  /** With {@code [place] rojo}, Studio and the cloud find a spec's modules in the place. */
  private static Map<String, Object> placeOptions(Suite suite) {
    String project = suite.place().rojo();
    return project != null
            && (suite.backend() == Backend.STUDIO || suite.backend() == Backend.CLOUD)
        ? Map.of(RojoTree.OPTION, project)
        : Map.of();
  }

  /** Never tighter than the limit that the specs have under their own runner. */
  private static long usualTimeoutMs(
      long configured, Backend backend, Framework framework, int specCount) {
    if (framework == Framework.JEST) {
      // Jest's own limit cannot stop busy code, which Studio allows about ten seconds.
      return configured + START_UP_MS;
    } else if (framework != Framework.LEST) {
      return PATIENT_MS;
    } else if (backend == Backend.NATIVE) {
      return configured;
    }
    return configured * (backend.isRuntime() ? specCount : 1) + START_UP_MS;
  }
}
