package dev.troupe.project.config;

import org.jspecify.annotations.Nullable;

/** The percentages below which a run fails. A null sets none. */
public record CoverageMinimums(
    @Nullable Double lines, @Nullable Double branches, @Nullable Double functions) {
  public static final CoverageMinimums NONE = new CoverageMinimums(null, null, null);

  public boolean isSet() {
    return lines != null || branches != null || functions != null;
  }

  /** Takes from {@code others} each minimum that this leaves out. */
  public CoverageMinimums or(CoverageMinimums others) {
    return new CoverageMinimums(
        lines != null ? lines : others.lines,
        branches != null ? branches : others.branches,
        functions != null ? functions : others.functions);
  }
}
