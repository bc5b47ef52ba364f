package dev.troupe.framework.all;

import dev.troupe.framework.Frameworks;
import dev.troupe.framework.jest.Jest;
import dev.troupe.framework.lest.Lest;
import dev.troupe.framework.lunit.Lunit;
import dev.troupe.framework.script.Script;
import dev.troupe.framework.testez.TestEz;
import dev.troupe.project.config.ProjectReader;
import java.util.List;

/** The frameworks that Troupe has. A new one is added here. */
public final class AllFrameworks {
  public static final Frameworks FRAMEWORKS =
      new Frameworks(List.of(new Lest(), new Lunit(), new Jest(), new TestEz(), new Script()));

  public static final ProjectReader PROJECTS = new ProjectReader(FRAMEWORKS);

  private AllFrameworks() {}
}
