package dev.troupe.pipeline.coverage;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Host;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import java.util.ArrayDeque;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The Luau files in the Rojo trees that a run's blocks use. */
final class MappedScripts {
  private MappedScripts() {}

  static SortedSet<String> of(Workspace workspace, List<Block> blocks) {
    var scripts = new TreeSet<>(Paths.ORDER);
    var waiting = new ArrayDeque<RojoNode>();
    try {
      blocks.stream()
          .map(Block::recipe)
          .filter(recipe -> recipe.host() != Host.PLAIN)
          .map(recipe -> RojoTree.of(workspace, recipe).root())
          .distinct()
          .forEach(waiting::add);
    } catch (ToolError _) {
      // The blocks that needed the tree have failed, and say why.
    }
    while (!waiting.isEmpty()) {
      RojoNode node = waiting.removeFirst();
      String file = node.file();
      if (file != null && Paths.isLuau(file)) {
        scripts.add(file);
      }
      try {
        waiting.addAll(node.isModel() ? List.of() : node.children());
      } catch (ToolError _) {
        // A folder that no test looks into must not fail a run only because it is measured.
      }
    }
    return scripts;
  }
}
