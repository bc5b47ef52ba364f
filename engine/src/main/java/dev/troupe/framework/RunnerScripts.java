package dev.troupe.framework;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Source;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import dev.troupe.source.syntax.InstanceUses;
import dev.troupe.source.syntax.RunnerCalls;
import dev.troupe.source.syntax.SourceFacts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the script with which a project starts its tests, since that sets them up first. */
public final class RunnerScripts {

  /** Only files with such a name are read, so that a large project pays for few. */
  private static final Pattern LIKELY =
      Pattern.compile(
          "(?i)(test|spec|jest|run)[^/]*((/src)?/init[^/]*)?$|(test|spec).*\\.(server|client)\\.");

  /** A game's own entry point may start the tests, where no script is named for them. */
  private static final Pattern ENTRY_POINT =
      Pattern.compile("(?i)(main|init|boot|start)[^/]*\\.(server|client)\\.luau?$");

  /** The folders that a script is kept in, below the code that it tests. */
  private static final Pattern TOOL_FOLDERS =
      Pattern.compile(
          "(?i)((^|/)([^/]*(test|spec|runner)[^/]*|bin|ci|\\.?lu[nt]e|scripts?|tasks?|tools?))+$");

  private final Workspace workspace;
  private final Set<String> calls;
  private final List<String> scripts = new ArrayList<>();
  private final Map<List<Object>, Placed> placed = new HashMap<>();
  private final Map<List<Object>, Boolean> modelBeside = new HashMap<>();
  private final Map<String, Map<String, Object>> globals = new HashMap<>();

  /**
   * A script as one tree has it.
   *
   * @param handled the Instances that it passes on, among which are the roots of its tests
   */
  private record Placed(boolean isMapped, List<RojoNode> handled) {}

  public RunnerScripts(Workspace workspace, Set<String> calls) {
    this.workspace = workspace;
    this.calls = calls;
    addScriptsNamed(LIKELY);
    if (scripts.isEmpty()) {
      addScriptsNamed(ENTRY_POINT);
    }
  }

  private void addScriptsNamed(Pattern names) {
    List<String> likely =
        LuauFiles.of(workspace)
            .withHidden(path -> !SpecCandidate.isNamedAsSpec(path) && names.matcher(path).find());
    for (String caller : likely.stream().filter(this::startsTests).toList()) {
      SourceFacts facts = factsOf(caller);
      boolean isTable = facts.returned() == SourceFacts.Returned.TABLE;
      List<String> users =
          isTable || facts.returnedTakesArguments() ? scriptsRequiring(caller, likely) : List.of();
      scripts.addAll(users.isEmpty() && !isTable ? List.of(caller) : users);
    }
  }

  /** A module may only offer the call, and leave it to the script that requires it. */
  private List<String> scriptsRequiring(String module, List<String> likely) {
    String name = Paths.moduleName(module.replace("/src/init.", "/init."));
    return likely.stream()
        .filter(path -> path.contains(".server.") || LuauFiles.isHidden(path))
        .filter(path -> factsOf(path).requiresName(name))
        .toList();
  }

  /**
   * The script that names a folder around the spec, or else one of the same place, or the nearest.
   * A server's wins a tie, since a client's may need the server's to have run.
   */
  public @Nullable String of(String spec, Supplier<RojoTree> treeOfSpec) {
    String best = null;
    int bestScore = 0;
    for (String script : scripts) {
      int score = script.equals(spec) ? 0 : score(script, spec, treeOfSpec.get());
      if (score > bestScore || (score == bestScore && best != null && isForClient(best))) {
        best = script;
        bestScore = score;
      }
    }
    return best;
  }

  public static boolean isForClient(String script) {
    return script.contains(".client.");
  }

  /**
   * Whether it looks for the project's model beside itself, where Roblox's own command line puts
   * it.
   */
  public boolean expectsModelBeside(String script, RojoTree tree) {
    return modelBeside.computeIfAbsent(List.of(script, tree), _ -> looksBeside(script, tree));
  }

  private boolean looksBeside(String script, RojoTree tree) {
    InstanceUses uses = factsOf(script).instanceUses();
    RojoNode storage = tree.root().child("ReplicatedStorage");
    return !tree.isPlace()
        && storage != null
        && Stream.concat(uses.required().stream(), uses.handled().stream())
            .filter(steps -> steps.size() > 2 && steps.getFirst().equals(InstanceUses.SCRIPT))
            .filter(steps -> steps.get(1).equals(InstanceUses.PARENT))
            .anyMatch(
                steps ->
                    tree.follow(script, steps.subList(0, 3)) == null
                        && storage.child(steps.get(2)) != null);
  }

  /** Whether it belongs to one of Roblox's own libraries, and so to Roblox's own command line. */
  public boolean isForRobloxCli(String script) {
    return workspace.isFile("rotriever.toml") && factsOf(script).mentions("ProcessService");
  }

  public Map<String, Object> globalsOf(String script) {
    return globals.computeIfAbsent(script, _ -> RunnerGlobals.of(workspace, script));
  }

  public List<String> all() {
    return List.copyOf(scripts);
  }

  private int score(String script, String spec, RojoTree tree) {
    String home = TOOL_FOLDERS.matcher(Paths.parent(script)).replaceFirst("");
    int nearness = Paths.isWithin(spec, home) ? 1 + home.length() : 0;
    try {
      Placed place = placed.computeIfAbsent(List.of(script, tree), _ -> place(script, tree));
      boolean namesIt = tree.mapsWithin(spec, place.handled);
      boolean isRelated = place.isMapped || nearness > 0;
      return (namesIt && isRelated ? 1 << 21 : 0)
          + (place.isMapped || expectsModelBeside(script, tree) ? 1 << 20 : 0)
          + nearness;
    } catch (ToolError _) {
      return nearness;
    }
  }

  private Placed place(String script, RojoTree tree) {
    return new Placed(
        tree.hasProject() && tree.find(script) != null,
        tree.handledBy(script, factsOf(script).instanceUses()));
  }

  private boolean startsTests(String path) {
    try {
      Source source = workspace.read(path);
      String text = source.text();
      return calls.stream().anyMatch(call -> text.contains(call.replaceFirst("\\..*", "")))
          && factsOf(path).testCalls().isEmpty()
          && !RunnerCalls.in(source, calls).isEmpty();
    } catch (ToolError _) {
      // A file that cannot be read starts nothing.
      return false;
    }
  }

  private SourceFacts factsOf(String path) {
    return SourceFacts.of(workspace.read(path));
  }
}
