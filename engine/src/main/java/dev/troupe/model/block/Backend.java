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

  /** Whether it is the VM inside Troupe, which starts at once. */
  public boolean isEmbedded() {
    return this == NATIVE;
  }

  public boolean measuresCoverage() {
    return !isEngine();
  }

  /** Whether it is a program with a window, which CI does not have. */
  public boolean needsDesktop() {
    return this == STUDIO || this == GARGANTUAN;
  }

  /** Whether it runs in a place, where specs can find their modules. */
  public boolean opensPlace() {
    return this == STUDIO || this == CLOUD;
  }

  /** Whether a session that a user has open, on any machine, can run its blocks. */
  public boolean hasLiveSessions() {
    return this == STUDIO;
  }

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
