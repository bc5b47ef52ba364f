package dev.troupe.model.block;

import dev.troupe.input.Spelling;

/** The API that a spec is written against. */
public enum Framework {
  LEST,
  LUNIT,
  TESTEZ,
  JEST,
  SCRIPT;

  public Host usualHost() {
    return this == LEST || this == SCRIPT ? Host.PLAIN : Host.ROBLOX;
  }

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
