package dev.troupe.pipeline.discovery;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Framework;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.request.RunRequest;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;

/** Finds the specs of a run's suites. It reads files, and may run code, so it blocks. */
final class SpecFinder {
  private final DiscoveryContext context;
  private final RunRequest request;
  private final Workspace workspace;

  SpecFinder(DiscoveryContext context) {
    this.context = context;
    request = context.request();
    workspace = context.workspace();
  }

  Discovered find() {
    var suites = new ArrayList<Discovered.SuiteSpecs>();
    var notes = new ArrayList<String>();
    var leftOut = new ArrayList<String>();
    var empty = new ArrayList<String>();
    List<Suite> chosen = SuiteChooser.choose(request.project(), request.selection());
    var prepared = new HashMap<String, Discovered.SuiteSpecs>();
    var claimed = new HashSet<String>();
    for (Suite suite : chosen) {
      if (suite.framework() == Framework.LUNIT) {
        Recipe usual = Recipes.of(request, suite, Framework.LUNIT, 1);
        var found = context.lunit().get().find(context, suite, usual, notes::add);
        prepared.put(suite.name(), found);
        found.specs().forEach(spec -> claimed.addAll(spec.target().companions()));
      }
    }
    for (Suite suite : chosen) {
      Discovered.SuiteSpecs found = prepared.get(suite.name());
      if (found == null) {
        var luau = new SuiteSurvey(context, suite.implicit() ? suite.without(claimed) : suite);
        found = new Discovered.SuiteSpecs(suite, Companions.attach(context, suite, luau));
        notes.addAll(luau.notes());
        leftOut.addAll(luau.notes());
        if (found.specs().stream().anyMatch(spec -> spec.recipe().framework() == Framework.LUNIT)) {
          throw new ToolError(
              "suite \"%s\" holds compiled Lunit tests, which could be stale; give them a suite with framework = \"lunit\""
                  .formatted(suite.name()));
        }
      }
      if (found.specs().isEmpty()) {
        empty.addAll(suite.include().patterns());
        notes.addAll(
            suite.implicit()
                ? List.of()
                : List.of("suite \"" + suite.name() + "\" has no spec files"));
      } else {
        suites.add(found);
      }
    }
    if (suites.isEmpty() && !leftOut.isEmpty()) {
      throw new ToolError("there are no specs to run: " + leftOut.getFirst());
    } else if (suites.isEmpty()) {
      throw new ToolError(
          "no spec files match %s in %s; run troupe in the project's folder, or set one up with `troupe init`"
              .formatted(String.join(", ", empty), workspace.root()));
    }
    return new Discovered(suites, notes);
  }
}
