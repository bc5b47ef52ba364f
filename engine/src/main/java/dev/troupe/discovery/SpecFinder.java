package dev.troupe.discovery;

import dev.troupe.block.Framework;
import dev.troupe.block.Recipe;
import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import dev.troupe.project.Suite;
import dev.troupe.request.RunRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;

/** Finds the specs of a run's suites. It reads files, and may run code, so it blocks. */
final class SpecFinder {
  private final Survey survey;
  private final RunRequest request;
  private final Workspace workspace;

  SpecFinder(Survey survey) {
    this.survey = survey;
    request = survey.request();
    workspace = survey.workspace();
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
        var found = survey.lunit().get().find(survey, suite, usual, notes::add);
        prepared.put(suite.name(), found);
        found.specs().forEach(spec -> claimed.addAll(spec.target().companions()));
      }
    }
    for (Suite suite : chosen) {
      Discovered.SuiteSpecs found = prepared.get(suite.name());
      if (found == null) {
        var luau = new SuiteSurvey(survey, suite.implicit() ? suite.without(claimed) : suite);
        found = new Discovered.SuiteSpecs(suite, Companions.attach(survey, suite, luau));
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
