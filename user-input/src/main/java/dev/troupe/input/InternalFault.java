package dev.troupe.input;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** What a user is told of an exception that, unlike a {@link ToolError}, is not theirs to mend. */
public final class InternalFault {
  private InternalFault() {}

  public static String describe(Throwable fault, Map<String, String> environment) {
    var trace = new StringWriter();
    fault.printStackTrace(new PrintWriter(trace));
    return "this is a fault in Troupe: "
        + (environment.containsKey("TROUPE_DEBUG")
            ? trace
            : fault + "; set TROUPE_DEBUG=1 to see where");
  }
}
