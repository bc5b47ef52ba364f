package dev.troupe.pipeline.discovery;

import dev.troupe.input.Spelling;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Target;
import dev.troupe.model.request.Selection;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.Suite;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** Decides which suites a run selects. */
public final class SuiteChooser {
  private SuiteChooser() {}

  /** The suites in the order named, or else in the config's, on the backends they will run on. */
  public static List<Suite> choose(Project project, Selection selection) {
    var chosen = new ArrayList<Suite>();
    for (String name : new LinkedHashSet<>(selection.suites())) {
      chosen.add(named(project, name));
    }
    if (chosen.isEmpty()) {
      project.suites().stream()
          .filter(suite -> runsUnasked(project, suite) || ownsNamedFile(project, suite, selection))
          .forEach(chosen::add);
    }
    if (chosen.isEmpty()) {
      throw new ToolError(
          "every suite has default = false; name one of " + String.join(", ", names(project)));
    }
    Backend override = selection.backend();
    if (override != null) {
      chosen.replaceAll(suite -> suite.on(override));
    }
    if (selection.watching()
        && chosen.removeIf(suite -> suite.backend().isEngine())
        && chosen.isEmpty()) {
      throw new ToolError(
          "there is nothing to watch, since watch mode leaves out cloud, studio and gargantuan suites");
    }
    return chosen;
  }

  private static Suite named(Project project, String name) {
    return project.suites().stream()
        .filter(suite -> suite.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new ToolError(Spelling.unknown("suite or path", name, names(project))));
  }

  private static boolean runsUnasked(Project project, Suite suite) {
    return suite.byDefault() || (project.isCi() && !suite.backend().needsDesktop());
  }

  /** Naming a spec that no default suite holds is as good as naming its suite. */
  private static boolean ownsNamedFile(Project project, Suite suite, Selection selection) {
    return selection.targets().stream()
        .map(Target::path)
        .anyMatch(
            path ->
                suite.holds(path)
                    && project.suites().stream()
                        .noneMatch(other -> other.holds(path) && runsUnasked(project, other)));
  }

  private static List<String> names(Project project) {
    return project.suites().stream().map(Suite::name).toList();
  }
}
