package dev.troupe.model.block;

import dev.troupe.input.Spelling;

/** The globals that a spec sees outside the real engine. */
public enum Host {
  PLAIN,
  ROBLOX;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
