package dev.troupe.pipeline.discovery;

import dev.troupe.model.block.Framework;
import dev.troupe.model.block.Target;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Submodules;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The files that a framework loads with a spec because of where they lie. */
public final class Companions {
  private static final List<String> EXTENSIONS = List.of(".luau", ".lua");
  private static final String JEST_CONFIG = "jest.config";

  private Companions() {}

  /** Where the companions of a spec would be. */
  public static List<String> candidates(Framework framework, String spec) {
    var candidates = new ArrayList<>(initSpecs(framework, spec));
    if (framework == Framework.JEST) {
      candidates.addAll(above(spec, _ -> List.of(JEST_CONFIG)));
    }
    return candidates;
  }

  /** The suite's specs with their companions, as any {@code jest.config} selects them. */
  static List<Discovered.Spec> attach(DiscoveryContext context, Suite suite, SuiteSurvey found) {
    List<Discovered.Spec> specs = found.specs();
    boolean mayBeJest = suite.implicit();
    for (Discovered.Spec spec : specs) {
      mayBeJest |= spec.recipe().framework() == Framework.JEST;
    }
    List<String> configs =
        mayBeJest ? ownFiles(context.workspace(), "**/" + JEST_CONFIG + ".{lua,luau}") : List.of();
    var attached = new ArrayList<Discovered.Spec>();
    for (Discovered.Spec spec :
        configs.isEmpty() ? specs : new JestSurvey(context, suite, found).select(configs, specs)) {
      boolean isGuess =
          suite.implicit()
              && spec.recipe().framework() == Framework.JEST
              && spec.target().companions().isEmpty();
      attached.add(
          withInitSpecs(
              context.workspace(),
              isGuess
                  ? new Discovered.Spec(spec.target().with("isGuess", true), spec.recipe())
                  : spec));
    }
    return attached;
  }

  /** The files that match, less those of submodules. */
  static List<String> ownFiles(Workspace workspace, String glob) {
    var files = new ArrayList<>(workspace.find(Globs.of(glob)));
    for (String folder : files.isEmpty() ? List.<String>of() : Submodules.of(workspace)) {
      files.removeIf(file -> Paths.isWithin(file, folder));
    }
    return files;
  }

  /** Jest's version 2 ran on TestEZ, and only loading a spec tells which version it is for. */
  private static List<String> initSpecs(Framework framework, String spec) {
    if (framework != Framework.TESTEZ && framework != Framework.JEST) {
      return List.of();
    }
    // A folder that is itself named as a spec has its init file for a body.
    return above(
        spec,
        folder -> folder.endsWith(".spec") ? List.of("init.spec", "init") : List.of("init.spec"));
  }

  /** The files of these names in each folder around a spec, outermost first. */
  private static List<String> above(String spec, Function<String, List<String>> namesIn) {
    var files = new ArrayList<String>();
    for (String folder = spec; !folder.isEmpty() && !Paths.name(folder).equals(".."); ) {
      folder = Paths.parent(folder);
      for (String name : namesIn.apply(folder)) {
        for (String extension : EXTENSIONS) {
          files.add(Paths.join(folder, name + extension));
        }
      }
    }
    // A file is not its own companion, and nor is anything that it encloses.
    return files.subList(files.indexOf(spec) + 1, files.size()).reversed();
  }

  private static Discovered.Spec withInitSpecs(Workspace workspace, Discovered.Spec spec) {
    var present = new ArrayList<String>();
    for (String file : initSpecs(spec.recipe().framework(), spec.path())) {
      if (workspace.isFile(file)) {
        present.add(file);
      }
    }
    if (present.isEmpty()) {
      return spec;
    }
    Target target = spec.target().with("initSpecs", List.copyOf(present));
    present.addAll(target.companions());
    return new Discovered.Spec(target.with(Target.COMPANIONS, List.copyOf(present)), spec.recipe());
  }
}
