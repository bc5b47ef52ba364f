package dev.troupe.studio;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.block.Framework;
import dev.troupe.block.Host;
import dev.troupe.bridge.Bridges;
import dev.troupe.bridge.LiveJob;
import dev.troupe.bridge.LiveSession;
import dev.troupe.bundle.PlaceCheck;
import dev.troupe.detect.Frameworks;
import dev.troupe.detect.RojoChoice;
import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import dev.troupe.lunit.LunitProject;
import dev.troupe.lunit.LunitSettings;
import dev.troupe.lunit.SyncedPlace;
import dev.troupe.project.Project;
import dev.troupe.project.Suite;
import dev.troupe.rojo.RojoTree;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whether a project's next run would use an open Studio. It compiles nothing and runs no test. */
public final class Outlook {
  private static final Duration CHECK_LIMIT = Duration.ofSeconds(10);

  private final Workspace workspace;
  private final @Nullable RojoTree tree;
  private final @Nullable String obstacle;

  private Outlook(Workspace workspace, @Nullable RojoTree tree, @Nullable String obstacle) {
    this.workspace = workspace;
    this.tree = tree;
    this.obstacle = obstacle;
  }

  /** Reads the project as it is now. The suite with the best prospects speaks for it. */
  public static Outlook of(Project project, Supplier<LunitSettings> lunit) {
    var workspace = new Workspace(project.root(), project.environment(), false);
    return project.suites().stream()
        .filter(suite -> suite.live() || suite.framework() == Framework.LUNIT)
        .map(suite -> of(workspace, suite, lunit))
        .min(Comparator.comparing(outlook -> outlook.obstacle != null))
        .orElse(
            new Outlook(workspace, null, "no suite in " + project.root() + " has `live = true`"));
  }

  /** Whether the project itself lets an open Studio run its tests. */
  public boolean isWilling() {
    return obstacle == null;
  }

  /** Why it would not, in words that follow "because". A place is taken to be as last compared. */
  public @Nullable String obstacle(Bridges.Status status) {
    if (obstacle != null || status.plugin() == null) {
      return requireNonNullElse(obstacle, Obstacles.NO_PLUGIN);
    }
    List<LiveSession> ours = usable(status);
    if (ours.isEmpty()) {
      return Obstacles.ofSessions(status.sessions(), workspace.root());
    }
    List<String> differences =
        ours.stream()
            .flatMap(
                session ->
                    session.difference().map(how -> Obstacles.ofDifference(session, how)).stream())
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

  private static Outlook of(Workspace workspace, Suite suite, Supplier<LunitSettings> lunit) {
    try {
      if (suite.framework() != Framework.LUNIT) {
        RojoTree tree = treeOf(workspace, suite);
        return new Outlook(workspace, tree, Obstacles.ofTree(tree));
      }
      LunitSettings settings = lunit.get();
      LunitProject compiled = LunitProject.asCompiled(workspace, settings);
      SyncedPlace place = compiled == null ? null : compiled.synced();
      return new Outlook(
          workspace,
          place == null ? null : place.tree(),
          compiled == null ? Obstacles.of(settings) : Obstacles.of(compiled));
    } catch (ToolError e) {
      return new Outlook(workspace, null, e.getMessage());
    }
  }

  private static @Nullable RojoTree treeOf(Workspace workspace, Suite suite) {
    for (var spec : Frameworks.of(workspace, suite).bySpec().entrySet()) {
      if (suite.place().rojo() != null
          || requireNonNullElse(suite.host(), spec.getValue().usualHost()) == Host.ROBLOX) {
        return RojoTree.of(workspace, new RojoChoice(workspace, suite).of(spec.getKey()));
      }
    }
    return null;
  }
}
