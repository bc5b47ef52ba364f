package dev.troupe.editor;

import dev.troupe.bridge.Bridges;
import dev.troupe.input.ToolError;
import dev.troupe.plugin.PluginSettings;
import dev.troupe.project.Project;
import dev.troupe.result.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Offers the project to Studio's plugin, and tells the editor whenever what is connected changes.
 */
final class StudioWatch {
  private static final Executor LATER = CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS);

  private final Desk desk;
  private final Supplier<@Nullable Inventory> inventory;
  private Message.@Nullable Studio told;

  StudioWatch(Desk desk, Supplier<@Nullable Inventory> inventory) {
    this.desk = desk;
    this.inventory = inventory;
  }

  /** Goes on for as long as the session's thread takes tasks. */
  void poll() {
    Inventory now = inventory.get();
    // Starting the bridge takes a moment, which the session's thread cannot spare.
    CompletableFuture<Message.@Nullable Studio> state =
        now != null && now.usesOpenStudio()
            ? CompletableFuture.supplyAsync(() -> look(now.project()))
            : CompletableFuture.completedFuture(null);
    var _ =
        state.thenAcceptAsync(
            seen -> {
              if (seen != null && !seen.equals(told)) {
                desk.send(seen);
              } else if (seen == null && told != null) {
                desk.send(absent(false, "This project no longer uses an open Studio."));
              }
              told = seen;
              LATER.execute(() -> desk.thread().execute(this::poll));
            },
            desk.thread());
  }

  private Message.Studio look(Project project) {
    try {
      return describe(
          desk.engine().runtimes().bridges().offer(project.root(), project.environment()),
          project.root());
    } catch (ToolError e) {
      return absent(false, Words.sentence(e.getMessage() + "."));
    }
  }

  private static Message.Studio describe(Bridges.Status status, Path root) {
    PluginSettings plugin = status.plugin();
    if (plugin == null) {
      return status.file() == null
          ? absent(false, "Roblox Studio has no Plugins folder on this system.")
          : absent(
              true,
              "The Troupe plugin is not installed, so each run launches a Studio of its own.");
    }
    List<String> places =
        status.sessions().stream()
            .filter(session -> session.project().equals(root.toString()))
            .map(
                session ->
                    "Tests run in the open place \"" + Words.line(session.place(), 100) + "\".")
            .toList();
    var details = new ArrayList<>(places);
    if (places.isEmpty()) {
      details.add(
          "No Studio is connected to this project. Open your place, and click Troupe on the Plugins tab.");
    }
    details.add("The bridge listens on 127.0.0.1:" + status.port() + ".");
    if (!plugin.isCurrent()) {
      details.add("The plugin is out of date.");
    }
    return new Message.Studio(!places.isEmpty(), details, !plugin.isCurrent());
  }

  private static Message.Studio absent(boolean needsPlugin, String why) {
    return new Message.Studio(false, List.of(why), needsPlugin);
  }
}
