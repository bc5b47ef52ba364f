package dev.troupe.pipeline.reporter;

import dev.troupe.framework.SpecCandidate;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Failure;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Source;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.syntax.SourceFacts;
import dev.troupe.source.typescript.TestCallLines;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Tells a blank spec from one whose tests were never reached, as behind an early return. */
final class EmptySpecs {
  private final Workspace workspace;
  private final Set<String> blank = new TreeSet<>(Paths.ORDER);

  EmptySpecs(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The failure of a spec that declared no test, unless it is blank. */
  Optional<Failure> judge(String spec, Event.DeclaredNoTest declared) {
    SourceFacts facts = SourceFacts.of(workspace.read(spec));
    if (!declared.hasGroups() && Paths.isLuau(spec) && returnsTests(spec, facts)) {
      return Optional.of(
          Failure.error(
              "%s returns a table of functions, which nothing calls; give the script that runs it a suite with framework = \"script\", and list this file under `exclude`"
                  .formatted(spec)));
    }
    Optional<SourceFacts.TestCall> missed =
        callsIn(spec).stream()
            // A group that was declared with nothing in it is a placeholder.
            .filter(call -> !(declared.hasGroups() && call.name().contains("describe")))
            .findFirst();
    if (missed.isEmpty()) {
      blank.add(spec);
    }
    return missed.map(
        call ->
            Failure.error(
                "%s:%d: this call of `%s` declared no test, and nor did the rest of the spec; check the condition or return before it, or mark the tests as skipped"
                    .formatted(spec, call.line(), call.name())));
  }

  /** A home-made harness often takes its tests so. lest's config keeps lest's meaning. */
  private boolean returnsTests(String spec, SourceFacts facts) {
    return facts.returned() == SourceFacts.Returned.TABLE
        && facts.hasFunction()
        && facts.testCalls().isEmpty()
        && SpecCandidate.isNamedAsSpec(spec)
        && !workspace.isFile("lest.toml");
  }

  private List<SourceFacts.TestCall> callsIn(String spec) {
    Source source = workspace.read(spec);
    return Paths.isTypeScript(spec)
        ? TestCallLines.declarationsIn(source)
        : SourceFacts.of(source).testCalls();
  }

  List<String> blank() {
    return List.copyOf(blank);
  }
}
