package dev.troupe.framework.jest;

import dev.troupe.framework.Framework;
import dev.troupe.framework.InitSpecs;
import dev.troupe.framework.SnapshotFormat;
import dev.troupe.framework.Spec;
import dev.troupe.framework.SpecCandidate;
import dev.troupe.framework.SuiteSearch;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Host;
import dev.troupe.project.files.Submodules;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.syntax.SourceFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A Jest spec requires JestGlobals. Version 2 ran on TestEZ, and only loading a spec tells which
 * version it is for, so any may have {@link InitSpecs}.
 */
public final class Jest implements Framework {
  public static final String NAME = "jest";

  private static final String CONFIG = "jest.config";
  private static final String CONFIGS = "**/" + CONFIG + ".{lua,luau}";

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
    return configsAbove(path).stream().anyMatch(workspace::isFile);
  }

  @Override
  public boolean fitsName(String path) {
    return SpecCandidate.isNamedAsSpec(path);
  }

  @Override
  public List<String> companionsOf(String spec) {
    return Stream.concat(InitSpecs.around(spec).stream(), configsAbove(spec).stream()).toList();
  }

  @Override
  public List<Spec> select(SuiteSearch search, List<Spec> specs) {
    Workspace workspace = search.context().workspace();
    boolean isImplicit = search.suite().implicit();
    List<String> configs =
        isImplicit || specs.stream().anyMatch(spec -> spec.isOf(this))
            ? Submodules.findOutside(workspace, CONFIGS)
            : List.of();
    var selected =
        new ArrayList<>(
            configs.isEmpty() ? specs : new JestConfigs(search, this).select(configs, specs));
    selected.replaceAll(
        spec -> {
          if (!spec.isOf(this)) {
            return spec;
          }
          boolean isGuess = isImplicit && spec.target().companions().isEmpty();
          return InitSpecs.attach(
              workspace,
              isGuess ? new Spec(spec.target().with("isGuess", true), spec.recipe()) : spec);
        });
    return selected;
  }

  @Override
  public SnapshotFormat snapshots() {
    return JestSnapshots.FORMAT;
  }

  @Override
  public List<String> supportFiles() {
    return List.of(CONFIGS, "**/*.snap.{lua,luau}", "**/__mocks__/**");
  }

  private static List<String> configsAbove(String path) {
    return InitSpecs.above(path, _ -> List.of(CONFIG));
  }
}
