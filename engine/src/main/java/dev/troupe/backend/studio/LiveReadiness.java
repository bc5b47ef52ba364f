package dev.troupe.backend.studio;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.backend.bundle.PlaceCheck;
import dev.troupe.backend.studio.bridge.Bridges;
import dev.troupe.backend.studio.bridge.LiveJob;
import dev.troupe.backend.studio.bridge.LiveSession;
import dev.troupe.framework.lunit.LunitProject;
import dev.troupe.framework.lunit.LunitSettings;
import dev.troupe.framework.lunit.SyncedPlace;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Framework;
import dev.troupe.model.block.Host;
import dev.troupe.pipeline.discovery.DetectedSpecs;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoChoice;
import dev.troupe.source.rojo.RojoTree;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whether a project's next run would use an open Studio. It compiles nothing and runs no test. */
public final class LiveReadiness {
  private static final Duration CHECK_LIMIT = Duration.ofSeconds(10);

  private final Workspace workspace;
  private final @Nullable RojoTree tree;
  private final @Nullable String obstacle;

  private LiveReadiness(Workspace workspace, @Nullable RojoTree tree, @Nullable String obstacle) {
    this.workspace = workspace;
    this.tree = tree;
    this.obstacle = obstacle;
  }

  /** Reads the project as it is now. The suite with the best prospects speaks for it. */
  public static LiveReadiness of(Project project, Supplier<LunitSettings> lunit) {
    var workspace = new Workspace(project.root(), project.environment(), false);
    return project.suites().stream()
        .filter(suite -> suite.live() || suite.framework() == Framework.LUNIT)
        .map(suite -> of(workspace, suite, lunit))
        .min(Comparator.comparing(readiness -> readiness.obstacle != null))
        .orElse(
            new LiveReadiness(
                workspace, null, "no suite in " + project.root() + " has `live = true`"));
  }

  /** Whether the project itself lets an open Studio run its tests. */
  public boolean isWilling() {
    return obstacle == null;
  }

  /** Why it would not, in words that follow "because". A place is taken to be as last compared. */
  public @Nullable String obstacle(Bridges.Status status) {
    if (obstacle != null || status.plugin() == null) {
      return requireNonNullElse(obstacle, LiveObstacles.NO_PLUGIN);
    }
    List<LiveSession> ours = usable(status);
    if (ours.isEmpty()) {
      return LiveObstacles.ofSessions(status.sessions(), workspace.root());
    }
    List<String> differences =
        ours.stream()
            .flatMap(
                session ->
                    session
                        .difference()
                        .map(how -> LiveObstacles.ofDifference(session, how))
                        .stream())
            .toList();
    return differences.size() < ours.size() ? null : differences.getFirst();
  }

  /** Compares the place of each idle Studio with the project, for {@link #obstacle} to go by. */
  public void compare(Bridges.Status status) {
    for (LiveSession session : usable(status)) {
      if (tree != null && session.turn().tryAcquire()) {
        try {
          LiveJob job = session.start(PlaceCheck.script(workspace, tree));
          job.nextLine(CHECK_LIMIT).ifPresent(session::compared);
          session.cancel(job);
        } catch (InterruptedException _) {
          Thread.currentThread().interrupt();
        } finally {
          session.turn().release();
        }
      }
    }
  }

  private List<LiveSession> usable(Bridges.Status status) {
    return status.sessions().stream()
        .filter(session -> session.isCurrent() && session.isFor(workspace.root()))
        .toList();
  }

  private static LiveReadiness of(Workspace workspace, Suite suite, Supplier<LunitSettings> lunit) {
    try {
      if (suite.framework() != Framework.LUNIT) {
        RojoTree tree = treeOf(workspace, suite);
        return new LiveReadiness(workspace, tree, LiveObstacles.ofTree(tree));
      }
      LunitSettings settings = lunit.get();
      LunitProject compiled = LunitProject.asCompiled(workspace, settings);
      SyncedPlace place = compiled == null ? null : compiled.synced();
      return new LiveReadiness(
          workspace,
          place == null ? null : place.tree(),
          compiled == null ? LiveObstacles.of(settings) : LiveObstacles.of(compiled));
    } catch (ToolError e) {
      return new LiveReadiness(workspace, null, e.getMessage());
    }
  }

  private static @Nullable RojoTree treeOf(Workspace workspace, Suite suite) {
    for (var spec : DetectedSpecs.of(workspace, suite).bySpec().entrySet()) {
      if (suite.place().rojo() != null
          || requireNonNullElse(suite.host(), spec.getValue().usualHost()) == Host.ROBLOX) {
        return RojoTree.of(workspace, new RojoChoice(workspace, suite).of(spec.getKey()));
      }
    }
    return null;
  }
}
