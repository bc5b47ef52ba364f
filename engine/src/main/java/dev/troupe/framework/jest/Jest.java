package dev.troupe.framework.jest;

import dev.troupe.framework.Framework;
import dev.troupe.framework.InitSpecs;
import dev.troupe.framework.SnapshotFormat;
import dev.troupe.framework.Spec;
import dev.troupe.framework.SpecCandidate;
import dev.troupe.framework.SuiteSearch;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Target;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Submodules;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoTree;
import dev.troupe.source.syntax.SourceFacts;
import dev.troupe.source.typescript.ImportGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A Jest spec requires JestGlobals. Version 2 ran on TestEZ, and only loading a spec tells which
 * version it is for, so any may have {@link InitSpecs}.
 */
public final class Jest implements Framework {
  public static final String NAME = "jest";

  private static final String PATCHES = "WallyPatches";
  private static final String CONFIG = "jest.config";

  /** What follows the name in each file of which Rojo makes a module. */
  private static final List<String> FORMS =
      List.of(
          ".luau", ".lua", "/init.luau", "/init.lua", ".json", ".jsonc", ".toml", ".yaml", ".yml");

  private static final List<String> CONFIGS =
      FORMS.stream().map(form -> "**/" + CONFIG + form).toList();

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Host usualHost() {
    return Host.ROBLOX;
  }

  /** Jest's own limit cannot stop busy code, which Studio allows about ten seconds. */
  @Override
  public long usualTimeoutMs(long configured, Backend backend, int specCount) {
    return configured + START_UP_MS;
  }

  @Override
  public boolean isImportedBy(SpecCandidate file) {
    SourceFacts facts = file.facts();
    // A module among the tests may use Jest's `expect` without being a spec.
    boolean isHelper =
        facts.returned() != SourceFacts.Returned.NOTHING
            && facts.testCalls().isEmpty()
            && !fitsName(file.path());
    return !isHelper && (facts.mentions("JestGlobals") || facts.mentions("jest-globals"));
  }

  @Override
  public boolean isConfiguredFor(Workspace workspace, String path) {
    // JavaScript's Jest has a jest.config.json too.
    return configsAbove(path).stream().filter(Jest::isCode).anyMatch(workspace::isFile);
  }

  @Override
  public boolean claimsTypeScript(String path, String text) {
    return fitsName(path)
        && ImportGraph.importsOf(text).stream().anyMatch(name -> name.startsWith("@rbxts/jest"));
  }

  @Override
  public boolean fitsName(String path) {
    return SpecCandidate.isNamedAsSpec(path);
  }

  @Override
  public Set<String> runnerCalls() {
    return Set.of("runCLI", "TestBootstrap.run");
  }

  @Override
  public List<String> companionsOf(String spec) {
    return Stream.concat(InitSpecs.around(spec).stream(), configsAbove(spec).stream()).toList();
  }

  @Override
  public List<Spec> select(SuiteSearch search, List<Spec> specs) {
    Workspace workspace = search.context().workspace();
    boolean isImplicit = search.suite().implicit();
    boolean isUsed = specs.stream().anyMatch(spec -> spec.isOf(this));
    List<String> configs = isImplicit || isUsed ? findConfigs(search) : List.of();
    List<String> scripts = List.of();
    if (configs.isEmpty() && (isUsed || (isImplicit && specs.isEmpty()))) {
      configs = ofSuite(search, UnnamedConfigs.renamed(workspace, CONFIG));
      if (configs.isEmpty() && search.suite().preparation().usesRunnerScript()) {
        scripts = ofSuite(search, UnnamedConfigs.choosingScripts(workspace));
      }
    }
    var selected =
        new ArrayList<>(
            configs.isEmpty() && scripts.isEmpty()
                ? specs
                : new JestConfigs(search, this).select(configs, scripts, specs));
    boolean isPatched =
        selected.stream().anyMatch(spec -> spec.isOf(this)) && patchesMockErrors(workspace);
    selected.replaceAll(
        spec -> {
          if (!spec.isOf(this)) {
            return spec;
          }
          boolean isGuess = isImplicit && spec.target().companions().isEmpty();
          Target target = withSnapshotFacts(workspace, spec.target());
          target = isPatched ? target.with("mocksKeepErrorText", true) : target;
          return InitSpecs.attach(
              workspace, new Spec(isGuess ? target.with("isGuess", true) : target, spec.recipe()));
        });
    return selected;
  }

  @Override
  public SnapshotFormat snapshots() {
    return JestSnapshots.FORMAT;
  }

  @Override
  public List<String> supportFiles() {
    return Stream.concat(CONFIGS.stream(), Stream.of("**/*.snap.{lua,luau}", "**/__mocks__/**"))
        .toList();
  }

  private static List<String> configsAbove(String path) {
    var files = new ArrayList<String>();
    for (String folder = path; !folder.isEmpty() && !Paths.name(folder).equals(".."); ) {
      folder = Paths.parent(folder);
      for (String form : FORMS) {
        files.add(Paths.join(folder, CONFIG + form));
      }
    }
    files.remove(path);
    return files;
  }

  private static List<String> ofSuite(SuiteSearch search, List<String> files) {
    return files.stream()
        .filter(file -> Paths.isWithin(file, search.suite().folder()))
        .filter(file -> !search.suite().exclude().matches(file))
        .toList();
  }

  private List<String> findConfigs(SuiteSearch search) {
    Workspace workspace = search.context().workspace();
    return Submodules.findOutside(workspace, "**/{" + CONFIG + ".*," + CONFIG + "/init.*}").stream()
        .filter(file -> FORMS.stream().anyMatch(form -> file.endsWith(CONFIG + form)))
        .filter(file -> !search.suite().exclude().matches(file))
        .filter(
            file ->
                isCode(file)
                    || RojoTree.of(workspace, search.recipeForReading(file, this)).locate(file)
                        != null)
        .toList();
  }

  /** Jest's mocks add a position to the text of an error, which some projects patch out. */
  private static boolean patchesMockErrors(Workspace workspace) {
    return workspace.isFolder(PATCHES)
        && workspace.list(PATCHES).stream()
            .filter(name -> name.contains("jest-mock"))
            .anyMatch(
                name ->
                    SpecCandidate.holdsText(workspace, PATCHES + "/" + name, "error(result, 0)"));
  }

  private static boolean isCode(String file) {
    return file.endsWith(".lua") || file.endsWith(".luau");
  }

  private static Target withSnapshotFacts(Workspace workspace, Target target) {
    for (String file : JestSnapshots.FORMAT.filesOf(target.path())) {
      if (workspace.isFile(file)) {
        return target.with("takesSnapshots", true).with("snapshotFile", file);
      }
    }
    return SpecCandidate.holdsText(workspace, target.path(), "Snapshot")
        ? target.with("takesSnapshots", true)
        : target;
  }
}
