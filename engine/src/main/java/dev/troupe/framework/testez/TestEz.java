package dev.troupe.framework.testez;

import dev.troupe.framework.Framework;
import dev.troupe.framework.InitSpecs;
import dev.troupe.framework.LuauFiles;
import dev.troupe.framework.Spec;
import dev.troupe.framework.SpecCandidate;
import dev.troupe.framework.SuiteSearch;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import dev.troupe.source.syntax.SourceFacts;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A TestEZ spec returns a function, which gets {@code describe} and {@code it} as globals. */
public final class TestEz implements Framework {
  public static final String NAME = "testez";

  private static final String BOOTSTRAP = "/src/TestBootstrap.lua";
  private static final Globs OTHER_NAMES =
      Globs.of("**/*{Spec,_spec}.{lua,luau}", "**/{test,tests,spec,specs}/init.{lua,luau}");

  private static final Pattern GLOBAL_TEST =
      Pattern.compile("(?<![.\\w])(it|describe)(FOCUS|SKIP)?\\(\\s*[\"'`]");
  private static final Pattern EXPORTED_BODY =
      Pattern.compile("(?m)^export\\s*=\\s*(\\(|function\\b)");

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Host usualHost() {
    return Host.ROBLOX;
  }

  @Override
  public boolean isShapeOf(SpecCandidate file) {
    return file.returnsBody() && fitsName(file.path());
  }

  /**
   * TestEZ passes a spec's function nothing, so one that takes its `it` so is another harness's.
   */
  @Override
  public boolean rulesOut(SpecCandidate file) {
    return file.facts().returnedTakesArguments()
        && !file.callsGlobalTests()
        && !file.facts().globals().contains("getfenv")
        && !Paths.name(file.path()).startsWith("init.spec.");
  }

  @Override
  public boolean claimsTypeScript(String path, String text) {
    // Unclaimed, it would not be compiled, and what an earlier build left would run in its place.
    return fitsName(path)
        && (EXPORTED_BODY.matcher(text).find()
            || (GLOBAL_TEST.matcher(text).find() && !text.contains("@rbxts/jest")));
  }

  @Override
  public boolean fitsName(String path) {
    return SpecCandidate.isNamed(path, ".spec");
  }

  @Override
  public Set<String> runnerCalls() {
    return Set.of("TestBootstrap.run", "TestEZ.run");
  }

  @Override
  public List<String> companionsOf(String spec) {
    return InitSpecs.around(spec);
  }

  @Override
  public List<Spec> select(SuiteSearch search, List<Spec> specs) {
    Workspace workspace = search.context().workspace();
    List<String> copies = search.takesAnyFile() ? copiesOfTestEz(search) : List.of();
    return Stream.concat(specs.stream(), otherwiseNamed(search, specs))
        .filter(spec -> copies.stream().noneMatch(copy -> Paths.isWithin(spec.path(), copy)))
        .map(
            spec ->
                spec.isOf(this) ? withInitSpecs(workspace, withFactsOfText(workspace, spec)) : spec)
        .toList();
  }

  /** The folders that hold a copy of TestEZ's repository, some of whose specs are meant to fail. */
  private static List<String> copiesOfTestEz(SuiteSearch search) {
    return LuauFiles.of(search.context().workspace())
        .within(search.suite(), path -> path.endsWith(BOOTSTRAP))
        .stream()
        .map(path -> path.substring(0, path.length() - BOOTSTRAP.length()))
        .filter(folder -> Paths.name(folder).equalsIgnoreCase(NAME))
        .toList();
  }

  /**
   * Specs such as {@code ShopSpec.luau}, which a runner of the project's own finds, and a folder of
   * tests that the Rojo project names as a spec. One that another spec names is that spec's helper.
   */
  private Stream<Spec> otherwiseNamed(SuiteSearch search, List<Spec> specs) {
    if (!search.takesAnyFile()) {
      return Stream.empty();
    }
    Workspace workspace = search.context().workspace();
    return LuauFiles.of(workspace).within(search.suite(), OTHER_NAMES::matches).stream()
        .filter(path -> SpecCandidate.holdsText(workspace, path, "function"))
        .map(search::candidate)
        .filter(file -> file.returnsBody() && file.callsGlobalTests())
        .map(SpecCandidate::path)
        .filter(
            path ->
                Paths.isNamedInit(path)
                    ? isNamedSpecByRojo(workspace, path, search.recipeOf(path, this))
                    : specs.stream().noneMatch(spec -> isOrNames(workspace, spec.path(), path)))
        .map(path -> new Spec(Target.whole(path), search.recipeOf(path, this)));
  }

  private static boolean isNamedSpecByRojo(Workspace workspace, String path, Recipe recipe) {
    try {
      RojoNode node = RojoTree.of(workspace, recipe).find(path);
      return node != null && node.name().endsWith(".spec");
    } catch (ToolError _) {
      // The specs beside it report what is wrong with their tree.
      return false;
    }
  }

  private static boolean isOrNames(Workspace workspace, String spec, String file) {
    String name = Paths.name(file).replaceFirst("\\.luau?$", "");
    return spec.equals(file) || SpecCandidate.holdsText(workspace, spec, name);
  }

  /** A comment can ask for more matchers. A blank spec passes, though it returns no function. */
  private static Spec withFactsOfText(Workspace workspace, Spec spec) {
    String text = SpecCandidate.textOf(workspace, spec.path());
    if (text.contains("--$NexusUnitTestExtensions")) {
      return new Spec(spec.target().with("usesNexus", true), spec.recipe());
    }
    return !text.contains("return function")
            && (text.isEmpty() || SourceFacts.of(workspace.read(spec.path())).isBlank())
        ? new Spec(spec.target().with("isBlank", true), spec.recipe())
        : spec;
  }

  private static Spec withInitSpecs(Workspace workspace, Spec spec) {
    Spec attached = InitSpecs.attach(workspace, spec);
    boolean lendsJest =
        InitSpecs.around(spec.path()).stream()
            .anyMatch(file -> SpecCandidate.holdsText(workspace, file, "JestGlobals"));
    return lendsJest
        ? new Spec(attached.target().with("lendsJest", true), spec.recipe())
        : attached;
  }
}
