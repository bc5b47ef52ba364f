package dev.troupe.source.resolve;

/** A require that leads nowhere. It fails the spec that makes it, not the run. */
public final class Unresolved extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Unresolved(String reason) {
    super(reason, null, false, false);
  }
}
