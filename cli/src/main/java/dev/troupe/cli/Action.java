package dev.troupe.cli;

/** A command, once picocli has filled in its options. */
interface Action {
  /** Returns the exit code. A {@link ToolError} is printed, and exits with 2. */
  int run();
}
