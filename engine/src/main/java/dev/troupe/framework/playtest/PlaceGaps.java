package dev.troupe.framework.playtest;

import dev.troupe.input.ToolError;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the scripts that a project names but lacks, without which a playtest proves nothing. */
final class PlaceGaps {
  private static final Set<String> SCRIPT_SERVICES =
      Set.of("ReplicatedFirst", "ServerScriptService", "StarterPlayer");

  /** A game that needs one of these says so itself, when it requires it. */
  private static final Pattern LIBRARY =
      Pattern.compile("(?i)packages|node_modules|vendor|test|spec|jest");

  private PlaceGaps() {}

  static Optional<String> complaint(Workspace workspace, String project) {
    List<String> missing;
    try {
      missing =
          RojoTree.of(workspace, project).root().children().stream()
              .filter(service -> SCRIPT_SERVICES.contains(service.className()))
              .flatMap(service -> Stream.concat(Stream.of(service), service.children().stream()))
              .map(RojoNode::missingPaths)
              .flatMap(List::stream)
              .filter(LIBRARY.asPredicate().negate())
              .distinct()
              .toList();
    } catch (ToolError _) {
      // The place's block says what is wrong with it.
      return Optional.empty();
    }
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "%s was played without %s, which it names but is not there; build the game, or mend the $path"
                .formatted(project, Words.some(missing)));
  }
}
