package dev.troupe.farm.api;

/** A request that the farm will not carry out, with its HTTP status and a reason for the user. */
public final class Refusal extends RuntimeException {
  public static final int MALFORMED = 400;
  public static final int UNKNOWN_TOKEN = 401;
  public static final int FORBIDDEN = 403;
  public static final int NOT_FOUND = 404;
  public static final int UNFINISHED = 408;
  public static final int OTHER_VERSION = 409;
  public static final int TOO_LARGE = 413;
  public static final int TOO_FAST = 429;
  public static final int FULL = 503;

  private static final long serialVersionUID = 1L;

  private final int status;

  public Refusal(int status, String reason) {
    super(reason, null, false, false);
    this.status = status;
  }

  public int status() {
    return status;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** Whether asking again cannot help. */
  public boolean isFinal() {
    return status != NOT_FOUND && status != UNFINISHED && status != TOO_FAST && status < 500;
  }
}
