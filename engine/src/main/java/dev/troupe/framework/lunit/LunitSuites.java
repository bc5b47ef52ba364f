package dev.troupe.framework.lunit;

import dev.troupe.framework.DiscoveryContext;
import dev.troupe.framework.SuiteBuilder;
import dev.troupe.framework.SuiteSpecs;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.plan.Note;
import dev.troupe.model.plan.PlanFact;
import dev.troupe.model.plan.TestsRequired;
import dev.troupe.model.request.Policy;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.request.Selection;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.typescript.CompileSettings;
import dev.troupe.source.typescript.Compiler;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the Lunit suites of every run of one runner. */
public final class LunitSuites implements SuiteBuilder {

  private static final Globs TYPESCRIPT = Globs.of("**/*.{ts,tsx}");

  private final Path cache;
  private final Compiler compiler;
  private final Map<Path, Map<String, ?>> lent = new ConcurrentHashMap<>();

  public LunitSuites(Path cache, Compiler compiler) {
    this.compiler = compiler;
    this.cache = cache;
  }

  /**
   * Lays an editor's settings beneath those of a project, for runs from anywhere, until what this
   * returns is run.
   */
  public Runnable lend(Path root, Map<String, ?> settings) {
    lent.put(root, settings);
    return () -> lent.remove(root, settings);
  }

  public LunitSettings settings(Workspace workspace, LunitOptions options) {
    var defaults = new HashMap<String, Object>();
    if (!options.standalone()) {
      defaults.putAll(lent.getOrDefault(workspace.root(), Map.of()));
    }
    defaults.putAll(options.defaults());
    return LunitSettings.read(workspace, cache, defaults);
  }

  /** A request whose Lunit suites follow {@code options}, and the setting for workers. */
  public static RunRequest request(
      Project project,
      LunitSettings settings,
      Selection selection,
      Policy policy,
      LunitOptions options) {
    int workers = settings.lune().workers();
    boolean usesSetting =
        policy.workers() == null && workers > 0 && selection.backend() != Backend.STUDIO;
    return new RunRequest(
        project,
        selection,
        usesSetting ? policy.withWorkers(workers) : policy,
        options.forRequest());
  }

  /** The TypeScript files of a Lunit suite, in its own project's workspace. Nothing is compiled. */
  static List<String> specsOf(Workspace workspace, Suite suite, LunitSettings settings) {
    return suite.implicit()
        ? testFiles(workspace, settings)
        : workspace.find(suite.folder().isEmpty() ? suite.include() : TYPESCRIPT).stream()
            .filter(path -> suite.holds(Paths.join(suite.folder(), path)) && !Paths.isLuau(path))
            .toList();
  }

  static List<String> testFiles(Workspace workspace, LunitSettings settings) {
    return workspace.find(settings.testGlob()).stream().filter(settings::isTestFile).toList();
  }

  private static LunitOptions optionsOf(RunRequest request) {
    return request.options().get(LunitOptions.KEY) instanceof LunitOptions given
        ? given
        : LunitOptions.USUAL;
  }

  @Override
  public CompileSettings compileSettings(RunRequest request, Workspace workspace) {
    return settings(workspace, optionsOf(request)).compile();
  }

  @Override
  public SuiteSpecs find(
      DiscoveryContext context, Suite suite, Recipe usual, Consumer<PlanFact> facts) {
    LunitOptions options = optionsOf(context.request());
    var settings = settings(context.workspace().from(suite.folder()), options);
    settings.warnings().forEach(warning -> facts.accept(Note.of(warning)));
    if (options.mustMatch()) {
      facts.accept(
          new TestsRequired(
              "no tests match; a filter is looked for in each test's file, class, method and display name"));
    }
    try {
      var discovery = new LunitDiscovery(context, suite, settings, options, facts);
      return context.onlyLooks() ? discovery.look(usual) : discovery.find(compiler, usual);
    } catch (ToolError e) {
      // A run that stops has no notes, and a setting that was not understood may be why it did.
      throw new ToolError(
          String.join(
              "\n",
              Stream.concat(Stream.of(e.getMessage()), settings.warnings().stream()).toList()),
          e);
    }
  }
}
