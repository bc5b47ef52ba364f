package dev.troupe.framework;

import dev.troupe.model.block.Recipe;
import dev.troupe.model.block.Target;

/** A whole spec, and how to run it. */
public record Spec(Target target, Recipe recipe) {
  public String path() {
    return target.path();
  }

  public boolean isOf(Framework framework) {
    return recipe.framework().equals(framework.name());
  }
}
