package dev.troupe.backend.studio;

import dev.troupe.backend.studio.bridge.LiveSession;
import dev.troupe.source.rojo.RojoTree;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why tests cannot run in an open Studio, in words that follow "because". Null means they can. */
final class LiveObstacles {
  static final String NO_PLUGIN =
      "the plugin is not installed (`troupe studio install` lets tests run in an open Studio)";

  private LiveObstacles() {}

  /** For specs that find their modules in {@code tree}, or with none, by path alone. */
  static @Nullable String ofTree(@Nullable RojoTree tree) {
    return tree == null || tree.isPlace()
        ? null
        : "these tests have no Rojo project of a place, which an open Studio could hold";
  }

  /** {@code sessions} are those of every project. */
  static @Nullable String ofSessions(List<LiveSession> sessions, Path project) {
    List<LiveSession> ours = sessions.stream().filter(session -> session.isFor(project)).toList();
    if (ours.stream().anyMatch(LiveSession::isCurrent)) {
      return null;
    } else if (!ours.isEmpty()) {
      return "the open Studio's plugin is out of date (run `troupe studio install`, then reopen Studio)";
    } else if (!sessions.isEmpty()) {
      return "the open Studio is connected to %s (choose this project in its Troupe panel)"
          .formatted(sessions.getFirst().project());
    }
    return "no open Studio is connected (open your place, and click Troupe on the Plugins tab)";
  }

  static String ofDifference(LiveSession session, String difference) {
    return "%s does not hold this project's current code: %s (check that it has the right place open, and that Rojo is connected)"
        .formatted(session, difference);
  }
}
