package dev.troupe.framework.jest;

import dev.troupe.framework.DiscoveryContext;
import dev.troupe.framework.Framework;
import dev.troupe.framework.SnapshotFormat;
import dev.troupe.framework.Spec;
import dev.troupe.framework.SuiteSearch;
import dev.troupe.model.block.Target;
import dev.troupe.model.result.BlockResult;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Submodules;
import dev.troupe.source.rojo.RojoTree;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a project's {@code jest.config} modules, and lets them choose among a suite's specs. */
final class JestConfigs {
  /** What Jest's default pattern takes by name. Detection has already seen to {@code __tests__}. */
  private static final Pattern USUAL_NAME = Pattern.compile("(.*[./])?(spec|test)(/init)?\\.luau?");

  private final SuiteSearch search;
  private final Framework jest;
  private final DiscoveryContext context;
  private final Suite suite;
  private final List<JestProject> projects = new ArrayList<>();

  JestConfigs(SuiteSearch search, Framework jest) {
    this.search = search;
    this.jest = jest;
    context = search.context();
    suite = search.suite();
  }

  /**
   * A suite's {@code include} bounds the choice. With no suites, a config may add specs too.
   *
   * @param scripts runner scripts whose options stand for a config
   */
  List<Spec> select(List<String> configs, List<String> scripts, List<Spec> specs) {
    run(configs, scripts);
    var selected = new TreeMap<String, Spec>(Paths.ORDER);
    for (Spec spec : specs) {
      Target target = spec.isOf(jest) ? keep(spec) : spec.target();
      if (target != null) {
        selected.put(spec.path(), new Spec(target, spec.recipe()));
      }
    }
    if (suite.implicit()) {
      boolean anyNamesTests = projects.stream().anyMatch(it -> it.patterns().namesTests());
      for (String file : Submodules.findOutside(context.workspace(), "**/*.{lua,luau}")) {
        boolean hasUsualName = USUAL_NAME.matcher(file).matches();
        if (selected.containsKey(file)
            || !(anyNamesTests || hasUsualName)
            || suite.exclude().matches(file)) {
          continue;
        }
        for (JestProject project : owners(file)) {
          // Outside the tree, a file named `test` is more likely the script that starts Jest.
          if ((project.patterns().namesTests() || (hasUsualName && project.holds(file)))
              && selects(project, file)) {
            selected.putIfAbsent(
                file, new Spec(project.targetOf(file), search.recipeOf(file, jest)));
          }
        }
      }
    }
    return List.copyOf(selected.values());
  }

  /** A config that cannot be run selects as Jest's default does, and fails each spec's load. */
  private void run(List<String> configs, List<String> scripts) {
    var readers = new ArrayList<Spec>();
    for (String script : scripts) {
      readers.add(
          new Spec(
              Target.whole(script).with("readsConfig", true),
              search.recipeForReading(script, jest).withRunnerScript(script)));
    }
    for (String config : configs) {
      readers.add(
          new Spec(
              Target.whole(config).with("readsConfig", true),
              search.recipeForReading(config, jest)));
    }
    for (BlockResult result : context.collector().collect(readers)) {
      String config = result.block().targets().getFirst().path();
      RojoTree tree = RojoTree.of(context.workspace(), result.block().recipe());
      int count = result.hasFailure() ? 1 : result.tests().size();
      // A config that writes its projects out only holds them.
      for (int number = Math.min(count, 2); number <= count; number++) {
        projects.add(
            JestProject.of(config, number, tree, result.tests().get(number - 1).test().facts()));
      }
    }
  }

  private @Nullable Target keep(Spec spec) {
    List<JestProject> owners = owners(spec.path());
    return owners.stream()
        .filter(project -> selects(project, spec.path()))
        .findFirst()
        .map(project -> project.targetOf(spec.path()))
        .orElse(owners.isEmpty() ? spec.target() : null);
  }

  private boolean selects(JestProject project, String file) {
    JestPatterns patterns = project.patterns();
    List<String> paths = project.pathsOf(file);
    boolean includeDecides = !suite.implicit() && !patterns.namesTests();
    return (includeDecides || patterns.matches(paths))
        && !patterns.ignores(paths)
        && !file.equals(project.config())
        && !project.modules().contains(file)
        && !Paths.name(Paths.parent(file)).equals(SnapshotFormat.FOLDER);
  }

  private List<JestProject> owners(String file) {
    var owners = new ArrayList<JestProject>();
    int best = 1;
    for (JestProject project : projects) {
      int claim = project.claim(file);
      if (claim > best) {
        owners.clear();
        best = claim;
      }
      if (claim == best) {
        owners.add(project);
      }
    }
    return owners;
  }
}
