package dev.troupe.terminal;

/** How this process ends. */
public final class Exit {
  /** After Ctrl+C, the run has this long to print its summary and stop what it started. */
  private static final long PATIENCE_MS = 800;

  private static final int TOOL_ERROR = 2;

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

  /**
   * Ends the process at once, without waiting for any thread. After a signal it returns instead.
   */
  public static void with(int status) {
    if (!isSignalled) {
      Runtime.getRuntime().halt(isReportLost ? TOOL_ERROR : status);
    }
  }
}
