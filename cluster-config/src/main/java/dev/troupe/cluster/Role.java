package dev.troupe.cluster;

import dev.troupe.input.Spelling;

/** What the holder of a token may do. Every role may see the farm's status. */
public enum Role {
  /** Starts runs. */
  CLIENT,
  /** Joins the farm, and reads the files of runs. */
  NODE,
  /** Only looks. */
  VIEWER;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
