package dev.troupe.backend.bundle;

import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoTree;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a bundle meets its engine.
 *
 * @param tree what the place is built from, or null if no module is to be found in the place
 * @param settings more fields for {@code backends/engine.luau}
 */
public record BundleDelivery(
    Outlet outlet, @Nullable RojoTree tree, Mapped mapped, Map<String, Object> settings) {
  /** How results come back: the functions of {@code engine/outlets.luau}. */
  public enum Outlet {
    SESSION,
    LOG,
    STDOUT,
    RESULT
  }

  /** Where the code of a module that the tree maps comes from. */
  public enum Mapped {
    /** From the place, whatever it holds. */
    TRUSTED,
    /** From the place, once its content is known to match the project's. */
    VERIFIED,
    /** From the bundle; the place gives only its {@code script}. */
    CARRIED
  }

  /**
   * The tree that a recipe's specs find modules in. lest's have none unless {@code [place] rojo} is
   * set.
   */
  public static @Nullable RojoTree treeOf(Workspace workspace, Recipe recipe) {
    return recipe.host() == Host.ROBLOX || recipe.options().containsKey(RojoTree.OPTION)
        ? RojoTree.of(workspace, recipe)
        : null;
  }
}
