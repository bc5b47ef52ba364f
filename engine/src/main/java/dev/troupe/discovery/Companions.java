package dev.troupe.discovery;

import dev.troupe.block.Framework;
import dev.troupe.block.Target;
import dev.troupe.files.Paths;
import dev.troupe.files.Workspace;
import dev.troupe.project.Suite;
import java.util.ArrayList;
import java.util.List;

/** The files that a framework loads with a spec because of where they lie. */
public final class Companions {
  private static final List<String> EXTENSIONS = List.of(".luau", ".lua");

  private Companions() {}

  /** Where the companions of a spec would be, outermost first. */
  public static List<String> candidates(Framework framework, String spec) {
    if (framework != Framework.TESTEZ) {
      return List.of();
    }
    var candidates = new ArrayList<String>();
    for (String folder = spec; !folder.isEmpty() && !Paths.name(folder).equals(".."); ) {
      folder = Paths.parent(folder);
      // A folder that is itself named as a spec has its init file for a body.
      for (String name :
          folder.endsWith(".spec") ? List.of("init.spec", "init") : List.of("init.spec")) {
        for (String extension : EXTENSIONS) {
          candidates.add(Paths.join(folder, name + extension));
        }
      }
    }
    // A file is not its own companion, and nor is anything that it encloses.
    return candidates.subList(candidates.indexOf(spec) + 1, candidates.size()).reversed();
  }

  static List<Discovered.Spec> attach(Survey survey, Suite suite, List<Discovered.Spec> specs) {
    return specs.stream()
        .map(
            spec ->
                spec.recipe().framework() == Framework.TESTEZ
                    ? withInitSpecs(survey.workspace(), spec)
                    : spec)
        .toList();
  }

  private static Discovered.Spec withInitSpecs(Workspace workspace, Discovered.Spec spec) {
    List<String> present =
        candidates(spec.recipe().framework(), spec.path()).stream()
            .filter(workspace::isFile)
            .toList();
    return present.isEmpty()
        ? spec
        : new Discovered.Spec(spec.target().with(Target.COMPANIONS, present), spec.recipe());
  }
}
