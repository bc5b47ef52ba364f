package dev.troupe.backend.studio;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.backend.bundle.PlaceCheck;
import dev.troupe.backend.studio.bridge.Bridges;
import dev.troupe.backend.studio.bridge.LiveJob;
import dev.troupe.backend.studio.bridge.LiveSession;
import dev.troupe.framework.Spec;
import dev.troupe.framework.SuiteSpecs;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Host;
import dev.troupe.model.plan.PlanFact;
import dev.troupe.model.plan.StudioSetup;
import dev.troupe.model.request.Selection;
import dev.troupe.pipeline.discovery.Discovered;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoChoice;
import dev.troupe.source.rojo.RojoTree;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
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

  /**
   * The suite with the best prospects speaks for the project.
   *
   * @param discover finds the specs of a selection, as they are now
   */
  public static LiveReadiness of(Project project, Function<Selection, Discovered> discover) {
    var workspace = new Workspace(project.root(), project.environment(), false);
    try {
      Discovered found = discover.apply(Selection.of(project.suites(), Backend.STUDIO));
      return Stream.concat(
              PlanFact.among(found.facts(), StudioSetup.class).stream()
                  .map(setup -> of(workspace, setup.live())),
              found.suites().stream()
                  .filter(
                      specs ->
                          specs.suite().live()
                              && StudioSetup.of(found.facts(), specs.suite().name()) == null)
                  .map(specs -> of(workspace, specs)))
          .min(Comparator.comparing(readiness -> readiness.obstacle != null))
          .orElse(
              new LiveReadiness(
                  workspace,
                  null,
                  project.suites().stream().anyMatch(Suite::live)
                      ? null
                      : "no suite in " + project.root() + " has `live = true`"));
    } catch (ToolError e) {
      return new LiveReadiness(workspace, null, e.getMessage());
    }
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

  private static LiveReadiness of(Workspace workspace, StudioSetup.Live own) {
    return new LiveReadiness(
        workspace,
        own.rojoFile() == null ? null : RojoTree.of(workspace, own.rojoFile()),
        own.obstacle());
  }

  private static LiveReadiness of(Workspace workspace, SuiteSpecs found) {
    Spec placed =
        found.specs().stream()
            .filter(
                spec -> spec.recipe().host() == Host.ROBLOX || found.suite().place().rojo() != null)
            .findFirst()
            .orElse(null);
    // Unlike a discovery that only looks, this raises what would stop a run.
    RojoTree tree =
        placed == null
            ? null
            : RojoTree.of(workspace, new RojoChoice(workspace, found.suite()).of(placed.path()));
    return new LiveReadiness(workspace, tree, LiveObstacles.ofTree(tree));
  }
}
