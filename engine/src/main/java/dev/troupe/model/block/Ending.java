package dev.troupe.model.block;

/** How an attempt of a block ended, in the worker's or the supervisor's view. */
public record Ending(Kind kind, String detail) {
  public static final Ending FINISHED = new Ending(Kind.FINISHED, "");
  public static final Ending CANCELLED = new Ending(Kind.CANCELLED, "the run was cancelled");

  /** One failure settles a mutant. Unlike {@link #CANCELLED}, this is a result, not to be rerun. */
  public static final Ending MUTANT_KILLED = new Ending(Kind.CANCELLED, "a test killed the mutant");

  public enum Kind {
    /** The worker saw the block through. It counts only if the harness said so too. */
    FINISHED,
    /** It was stopped from outside for taking too long; the running test fails. */
    TIMED_OUT,
    /** The spec took its runtime down; the running test fails. */
    CRASHED,
    /** The worker vanished, through no known fault of the block, which may be tried elsewhere. */
    LOST,
    /** The backend could not do its job, which is a tool error. */
    BROKEN,
    CANCELLED
  }

  public static Ending timedOut(String detail) {
    return new Ending(Kind.TIMED_OUT, detail);
  }

  public static Ending crashed(String detail) {
    return new Ending(Kind.CRASHED, detail);
  }

  public static Ending lost(String detail) {
    return new Ending(Kind.LOST, detail);
  }

  public static Ending broken(String detail) {
    return new Ending(Kind.BROKEN, detail);
  }
}
