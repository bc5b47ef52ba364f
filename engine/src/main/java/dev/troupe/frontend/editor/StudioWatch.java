package dev.troupe.frontend.editor;

import dev.troupe.backend.studio.LiveReadiness;
import dev.troupe.backend.studio.bridge.Bridges;
import dev.troupe.backend.studio.bridge.LiveSession;
import dev.troupe.input.ToolError;
import dev.troupe.model.result.Words;
import dev.troupe.plugin.PluginSettings;
import dev.troupe.project.config.Project;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Offers the project to Studio's plugin, and tells the editor whether a run could use it. */
final class StudioWatch {
  private static final Executor LATER = CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS);

  /** While a connected Studio is of no use, the project and its place are read again this often. */
  private static final Duration RECHECK = Duration.ofSeconds(15);

  private final SessionContext context;
  private final Supplier<@Nullable SpecInventory> inventory;
  private Message.@Nullable Studio told;
  private @Nullable Check last;

  /** What was found out for a project and the sessions that had chosen it. */
  private record Check(
      Project project, List<LiveSession> sessions, LiveReadiness outlook, long at) {}

  StudioWatch(SessionContext context, Supplier<@Nullable SpecInventory> inventory) {
    this.context = context;
    this.inventory = inventory;
  }

  /** Goes on for as long as the session's thread takes tasks. */
  void poll() {
    SpecInventory now = inventory.get();
    // Starting the bridge and asking Studio take time, which the session's thread cannot spare.
    CompletableFuture<Message.@Nullable Studio> state =
        now != null && now.usesOpenStudio()
            ? CompletableFuture.supplyAsync(() -> look(now), Thread::startVirtualThread)
            : CompletableFuture.completedFuture(null);
    var _ =
        state.thenAcceptAsync(
            seen -> {
              if (seen != null && !seen.equals(told)) {
                context.send(seen);
              } else if (seen == null && told != null) {
                context.send(absent("This project no longer uses an open Studio."));
              }
              told = seen;
              LATER.execute(() -> context.thread().execute(this::poll));
            },
            context.thread());
  }

  private Message.Studio look(SpecInventory now) {
    Project project = now.project();
    Bridges.Status status;
    try {
      status = context.runner().backends().bridges().offer(project.root(), project.environment());
    } catch (ToolError e) {
      return absent(Words.sentence(e.getMessage() + "."));
    }
    if (status.file() == null) {
      return absent("Roblox Studio has no Plugins folder on this system.");
    }
    List<LiveSession> sessions =
        status.sessions().stream().filter(session -> session.isFor(project.root())).toList();
    String obstacle = outlook(now, status, sessions).obstacle(status);
    var details = new ArrayList<String>();
    if (obstacle != null) {
      details.add("Each run launches a Studio of its own, because " + obstacle + ".");
    } else {
      sessions.stream()
          .filter(session -> session.isCurrent() && session.difference().isEmpty())
          .forEach(
              session ->
                  details.add(
                      "Tests run in the open place \"" + Words.line(session.place(), 100) + "\"."));
    }
    PluginSettings plugin = status.plugin();
    if (plugin != null) {
      details.add("The bridge listens on 127.0.0.1:" + status.port() + ".");
    }
    return new Message.Studio(obstacle == null, details, plugin == null || !plugin.isCurrent());
  }

  private LiveReadiness outlook(
      SpecInventory now, Bridges.Status status, List<LiveSession> sessions) {
    Check check = last;
    if (check == null
        || !check.project.equals(now.project())
        || !check.sessions.equals(sessions)
        || (!sessions.isEmpty()
            && check.outlook.obstacle(status) != null
            && System.nanoTime() - check.at > RECHECK.toNanos())) {
      var outlook =
          LiveReadiness.of(
              now.project(), selection -> context.runner().discover(now.project(), selection));
      outlook.compare(status);
      last = check = new Check(now.project(), sessions, outlook, System.nanoTime());
    }
    return check.outlook;
  }

  private static Message.Studio absent(String why) {
    return new Message.Studio(false, List.of(why), false);
  }
}
