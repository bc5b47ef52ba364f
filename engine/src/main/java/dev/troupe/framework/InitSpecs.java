package dev.troupe.framework;

import dev.troupe.model.block.Target;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The {@code init.spec} files around a spec, whose hooks TestEZ and Jest's version 2 apply to it.
 */
public final class InitSpecs {
  private static final List<String> EXTENSIONS = List.of(".luau", ".lua");

  private InitSpecs() {}

  /** Where they would be. A folder that is itself named as a spec has its init file for a body. */
  public static List<String> around(String spec) {
    return above(
        spec,
        folder -> folder.endsWith(".spec") ? List.of("init.spec", "init") : List.of("init.spec"));
  }

  /** The modules of these names in each folder around a spec, outermost first. */
  public static List<String> above(String spec, Function<String, List<String>> namesIn) {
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

  /** The spec, with those that exist as its first companions. */
  public static Spec attach(Workspace workspace, Spec spec) {
    var present = new ArrayList<>(around(spec.path()));
    present.removeIf(file -> !workspace.isFile(file));
    if (present.isEmpty()) {
      return spec;
    }
    Target target = spec.target().with("initSpecs", List.copyOf(present));
    present.addAll(target.companions());
    return new Spec(target.with(Target.COMPANIONS, List.copyOf(present)), spec.recipe());
  }
}
