package dev.troupe.terminal;

import java.util.Arrays;

/** How this process ends. */
public final class Exit {
  /** After Ctrl+C, the run has this long to print its summary and stop what it started. */
  private static final long PATIENCE_MS = 800;

  private static final int TOOL_ERROR = 2;

  private static final String FATAL_ERROR =
      "\nError: Troupe met the fatal error above; if it ran out of memory, split the run with --shard,"
          + " or give it more, as with JAVA_TOOL_OPTIONS=-Xmx4g";

  private static volatile boolean isSignalled;
  private static volatile boolean isReportLost;

  private Exit() {}

  /** Makes the exit code that of a tool error, and returns whether this is news. */
  static boolean loseReport() {
    boolean isNews = !isReportLost;
    isReportLost = true;
    return isNews;
  }

  /**
   * On Ctrl+C or another signal, calls {@code interrupt} and gives the calling thread a moment to
   * reach {@link #with}. The JVM then exits with the signal's usual code, 130 for Ctrl+C.
   */
  public static void onSignal(Runnable interrupt, Runnable lastly) {
    Thread main = Thread.currentThread();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (isFatalError()) {
                    lastly.run();
                    System.err.println(FATAL_ERROR);
                    Runtime.getRuntime().halt(TOOL_ERROR);
                  }
                  isSignalled = true;
                  interrupt.run();
                  try {
                    main.join(PATIENCE_MS);
                  } catch (InterruptedException _) {
                    // The process is ending either way.
                  }
                  lastly.run();
                }));
  }

  /** Akka alone calls {@code exit}: with 255, which no setting changes, on a fatal error. */
  private static boolean isFatalError() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(
            frame ->
                frame.getClassName().equals("java.lang.Runtime")
                    && frame.getMethodName().equals("exit"));
  }

  /**
   * Ends the process at once, without waiting for any thread. After a signal it returns instead.
   */
  public static void with(int status) {
    if (!isSignalled) {
      Runtime.getRuntime().halt(isReportLost ? TOOL_ERROR : status);
    }
  }
}
