package dev.troupe.source.resolve;

import java.util.List;

/** A require that leads nowhere. It fails the spec that makes it, not the run. */
public final class Unresolved extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<String> missed;

  public Unresolved(String reason) {
    this(reason, List.of());
  }

  /** {@code missed} are the files that would have served, had they been there to read. */
  public Unresolved(String reason, List<String> missed) {
    super(reason, null, false, false);
    this.missed = List.copyOf(missed);
  }

  public List<String> missed() {
    return missed;
  }
}
