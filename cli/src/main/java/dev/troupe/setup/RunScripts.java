package dev.troupe.setup;

import dev.troupe.framework.script.Script;
import dev.troupe.model.block.Backend;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.graph.ScriptNeeds;
import dev.troupe.source.syntax.SourceFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the scripts with which a project starts a harness of its own making. */
final class RunScripts {
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)((tests?|specs?)/(_?run(ner)?|run[-_]?(all|tests?)|main|all|init|tests?)"
              + "|((scripts?|tasks?|tools?|ci|bin|\\.?lune)/)?(run[-_]?tests?|test[-_]?runner|tests?))(\\.server)?\\.luau?");

  private RunScripts() {}

  /** A suite for each that the user wants. */
  static List<ConfigDraft.SuiteTable> offer(Workspace workspace, Prompter prompter) {
    var suites = new ArrayList<ConfigDraft.SuiteTable>();
    for (String path : workspace.find(Globs.of("{,*/,.lune/}*.{lua,luau}"))) {
      if (NAME.matcher(path).matches()
          && (path.contains(".server.") || isProgram(SourceFacts.of(workspace.read(path))))
          && prompter.confirm("Run " + path + " as a test script?", true)) {
        var keys = new ArrayList<>(List.of("framework = " + ConfigDraft.quoted(Script.NAME)));
        Backend backend = ScriptNeeds.backendOf(workspace, path);
        if (backend != Backend.NATIVE) {
          keys.add("backend = " + ConfigDraft.quoted(backend.toString()));
        } else if (ScriptNeeds.needsRoblox(workspace, path)) {
          keys.add("host = \"roblox\"");
        }
        String name = suites.isEmpty() ? "script" : "script-" + (suites.size() + 1);
        suites.add(new ConfigDraft.SuiteTable(name, List.of(Globs.literal(path)), keys));
      }
    }
    return suites;
  }

  /** A module of helpers may have such a name too. */
  private static boolean isProgram(SourceFacts facts) {
    return facts.returned() != SourceFacts.Returned.TABLE
        && facts.returned() != SourceFacts.Returned.FUNCTION;
  }
}
