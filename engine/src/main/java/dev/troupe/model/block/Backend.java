package dev.troupe.model.block;

import dev.troupe.input.Spelling;

/** Where Luau runs. */
public enum Backend {
  NATIVE,
  LUNE,
  LUTE,
  CLOUD,
  STUDIO,
  GARGANTUAN;

  /** Whether it is a command-line runtime, with its own libraries and rules for {@code require}. */
  public boolean isRuntime() {
    return this == LUNE || this == LUTE;
  }

  /** Whether it is a game engine, which is too slow to start for watch mode. */
  public boolean isEngine() {
    return this != NATIVE && !isRuntime();
  }

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
