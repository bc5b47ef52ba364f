package dev.troupe.luau;

/** A Luau error: one that ended a VM's first chunk, or one that a callback wants raised. */
public final class LuauException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public LuauException(String message) {
    super(message, null, false, false);
  }
}
