package dev.troupe.editor;

import dev.troupe.block.Backend;
import dev.troupe.block.Recipe;
import dev.troupe.block.Target;
import dev.troupe.engine.Engine;
import dev.troupe.files.Workspace;
import dev.troupe.lunit.LunitOptions;
import dev.troupe.lunit.LunitSettings;
import dev.troupe.lunit.LunitSuites;
import dev.troupe.project.Project;
import dev.troupe.project.ProjectReader;
import dev.troupe.request.FarmUse;
import dev.troupe.request.Policy;
import dev.troupe.request.RunRequest;
import dev.troupe.request.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of an open session share.
 *
 * @param thread runs a task on the session's thread
 * @param settings the editor's {@code lunit.*} settings
 */
record Desk(
    Engine engine,
    Path directory,
    Map<String, String> environment,
    Map<String, Object> settings,
    Executor thread,
    Channel channel) {
  void send(Message message) {
    channel.send(message);
  }

  Project project() {
    return ProjectReader.read(directory, null, environment);
  }

  Inventory inventory() {
    return Inventory.take(project(), engine.cache(), settings);
  }

  /** What to ask of the engine, with the config as it is now. */
  RunRequest request(Profile profile, Selection selection, Request.Run asked) {
    Project project = project();
    Recipe.Mode mode = asked.coverage() ? Recipe.Mode.COVER : Recipe.Mode.RUN;
    var farm = new FarmUse(null, false, profile != Profile.FARM, List.of(), List.of());
    var policy = new Policy(mode, null, null, false, asked.update(), null, null, farm);
    if (!project.hasLunit()) {
      return new RunRequest(project, selection, policy);
    }
    var lunit =
        LunitSettings.read(
            new Workspace(project.root(), project.environment(), false), engine.cache(), settings);
    return LunitSuites.request(
        project, lunit, selection, policy, new LunitOptions(profile.isFull(), List.of(), settings));
  }

  static Selection selection(List<String> suites, List<Target> targets, @Nullable Backend backend) {
    return new Selection(suites, targets, null, backend, null, false, null, false);
  }
}
