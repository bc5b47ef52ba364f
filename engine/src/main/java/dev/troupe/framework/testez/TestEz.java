package dev.troupe.framework.testez;

import dev.troupe.framework.Framework;
import dev.troupe.framework.InitSpecs;
import dev.troupe.framework.Spec;
import dev.troupe.framework.SpecCandidate;
import dev.troupe.framework.SuiteSearch;
import dev.troupe.model.block.Host;
import dev.troupe.project.files.Workspace;
import java.util.List;
import java.util.Set;

/** A TestEZ spec returns a function, which gets {@code describe} and {@code it} as globals. */
public final class TestEz implements Framework {
  public static final String NAME = "testez";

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
    return specs.stream()
        .map(spec -> spec.isOf(this) ? withInitSpecs(search.context().workspace(), spec) : spec)
        .toList();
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
