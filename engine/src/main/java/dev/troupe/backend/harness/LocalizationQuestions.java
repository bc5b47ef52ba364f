package dev.troupe.backend.harness;

import static java.util.Objects.requireNonNull;

import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.FileKind;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import java.util.List;

/** Answers {@code csv(id)} with the text of a LocalizationTable's file, or false if it has none. */
final class LocalizationQuestions {
  private LocalizationQuestions() {}

  static List<?> answer(Workspace workspace, Recipe recipe, Values question) {
    RojoNode node = RojoTree.of(workspace, recipe).node(question.whole(1));
    return List.of(
        node.kind() == FileKind.CSV
            ? workspace.read(requireNonNull(node.file())).text().replace("\r\n", "\n")
            : false);
  }
}
