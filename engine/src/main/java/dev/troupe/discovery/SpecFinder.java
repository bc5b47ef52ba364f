package dev.troupe.discovery;


import dev.troupe.files.Workspace;
import dev.troupe.input.ToolError;
import dev.troupe.project.Suite;
import dev.troupe.request.RunRequest;
import java.util.ArrayList;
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
    for (Suite suite : SuiteChooser.choose(request.project(), request.selection())) {
      var found = new SuiteSurvey(survey, suite);
      List<Discovered.Spec> specs = Companions.attach(survey, suite, found.specs());
      notes.addAll(found.notes());
      leftOut.addAll(found.notes());
      if (specs.isEmpty()) {
        empty.addAll(suite.include().patterns());
        notes.add("suite \"" + suite.name() + "\" has no spec files");
      } else {
        suites.add(new Discovered.SuiteSpecs(suite, specs));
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
