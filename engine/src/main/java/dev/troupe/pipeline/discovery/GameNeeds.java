package dev.troupe.pipeline.discovery;

import dev.troupe.framework.Framework;
import dev.troupe.framework.SpecCandidate;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.graph.TreeGraph;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import dev.troupe.source.syntax.RunnerCalls;
import dev.troupe.source.syntax.SourceFacts;
import dev.troupe.source.syntax.TestMarks;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a spec's code shows that it needs of a running game. */
record GameNeeds(Workspace workspace, Framework framework, Recipe recipe, String spec) {
  private static final Set<String> CLIENT_CONTAINERS = Set.of("StarterPlayer", "StarterGui");
  private static final Pattern LEAVES_A_SERVER =
      Pattern.compile(
          "(?m)^return function\\(\\)(?:\\s*(?:--|local \\w+ = (?!function)).*){0,20}+"
              + "\\s*if (?:not \\S+:IsClient|\\S+:IsServer)\\(\\)(?: or .*)? then"
              + "(?:\\s*(?:--|warn\\(|print\\().*){0,5}+\\s+return\\b");
  private static final Pattern MOCKS_KNIT =
      Pattern.compile("Knit\\.GetService\\s*=|function Knit\\.|(?i:spyOn|mock)\\([^,)]*Knit\\b");

  /** Whether it begins by returning unless it is in a client. */
  boolean refusesServer() {
    String text = SpecCandidate.textOf(workspace, spec);
    return text.contains(":Is") && LEAVES_A_SERVER.matcher(text).find();
  }

  /** Whether it lies where only clients run code, and it or a module uses the local player. */
  boolean isClientCode() {
    try {
      RojoNode node = RojoTree.of(workspace, recipe).find(spec);
      return node != null
          && node.path().stream().anyMatch(above -> CLIENT_CONTAINERS.contains(above.className()))
          && withModules(List.of(spec))
              .anyMatch(file -> SpecCandidate.holdsText(workspace, file, "LocalPlayer"));
    } catch (ToolError _) {
      // Running the spec reports what is wrong with its tree.
      return false;
    }
  }

  boolean awaitsPlayer() {
    return withCompanions().anyMatch(file -> SpecCandidate.awaitsPlayer(workspace, file));
  }

  /** Whether it may wait for the collector, which would not run unless it allocated meanwhile. */
  boolean awaitsGarbage() {
    String text = SpecCandidate.textOf(workspace, spec);
    return Stream.of("arbage", "__mode", "weak", "Weak", "referenced").anyMatch(text::contains);
  }

  /** Whether it asks Knit for services that only the game's own Scripts can have started. */
  boolean needsScripts(@Nullable String runnerScript) {
    if (!callsKnit(spec, "Knit.GetService", "Knit.OnStart")
        || !SourceFacts.of(workspace.read(spec)).requiresName("Knit")) {
      return false;
    }
    List<String> own = Stream.concat(withCompanions(), Stream.ofNullable(runnerScript)).toList();
    try {
      return withModules(own)
          .filter(file -> own.contains(file) || TestMarks.isTestCode(file))
          .noneMatch(
              file ->
                  callsKnit(file, "Knit.Start")
                      || MOCKS_KNIT.matcher(SpecCandidate.textOf(workspace, file)).find());
    } catch (ToolError _) {
      // Running the spec reports what is wrong with its tree.
      return false;
    }
  }

  private Stream<String> withCompanions() {
    return Stream.concat(Stream.of(spec), framework.companionsOf(spec).stream());
  }

  private Stream<String> withModules(List<String> files) {
    return Stream.concat(
        files.stream(), TreeGraph.of(workspace, recipe).closure(files).modules().stream());
  }

  private boolean callsKnit(String file, String... names) {
    return SpecCandidate.holdsText(workspace, file, "Knit.")
        && !RunnerCalls.in(workspace.read(file), Set.of(names)).isEmpty();
  }
}
