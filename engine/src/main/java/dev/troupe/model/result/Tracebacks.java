package dev.troupe.model.result;

import java.util.regex.Pattern;

/** Tracebacks that a user's code has put in a message, or has printed. */
public final class Tracebacks {
  /** What the harness's files are called in a traceback starts with this. */
  public static final String HARNESS = "troupe/harness/";

  private static final Pattern OWN_FRAME =
      Pattern.compile(
          "(?m)\\n[ \\t]*(?:(?:\\[string \")?@?"
              + HARNESS
              + "[^:\\n]+|start):\\d+(?: function \\S+|: in .*)?$");

  private Tracebacks() {}

  public static String withoutOwnFrames(String text) {
    return text.contains(HARNESS) ? OWN_FRAME.matcher(text).replaceAll("") : text;
  }
}
