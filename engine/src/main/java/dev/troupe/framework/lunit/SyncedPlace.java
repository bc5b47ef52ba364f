package dev.troupe.framework.lunit;

import static java.util.Objects.requireNonNull;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoTree;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What Rojo keeps in an open Studio that can run a project's tests.
 *
 * @param runtime the RuntimeLib that the place holds
 */
record SyncedPlace(String rojoFile, String runtime) {
  /**
   * A game's own place. For a package or a model, the first Rojo project at the root that is a
   * place with the runtime, lunit and every test. Null if there is none.
   */
  static @Nullable SyncedPlace of(
      Workspace workspace, ProjectKind kind, RuntimeLayout layout, Collection<String> modules) {
    if (!kind.isPackage() && RojoTree.of(workspace, kind.rojoFile()).isPlace()) {
      return new SyncedPlace(requireNonNull(kind.rojoFile()), layout.runtime());
    }
    return ProjectKind.rojoFiles(workspace).stream()
        .flatMap(file -> holding(workspace, file, layout, modules).stream())
        .findFirst()
        .orElse(null);
  }

  private static Optional<SyncedPlace> holding(
      Workspace workspace, String file, RuntimeLayout layout, Collection<String> modules) {
    try {
      RojoTree tree = RojoTree.of(workspace, file);
      boolean holdsTests =
          tree.isPlace()
              && tree.find(layout.lunit()) != null
              && modules.stream().allMatch(module -> tree.find(module) != null);
      return Optional.ofNullable(holdsTests ? RuntimeLayout.findRuntime(tree.root()) : null)
          .map(runtime -> new SyncedPlace(file, runtime));
    } catch (ToolError _) {
      // Rojo could not be serving it either.
      return Optional.empty();
    }
  }
}
