package dev.troupe.cli;

import picocli.CommandLine.Option;

/** The options of every command. {@link Commands} and {@link Invocation} act on them. */
final class CommonOptions {
  @Option(names = "--no-color", description = "Print no colours.")
  boolean noColor;

  @Option(names = "--no-daemon", description = "Run in this process, not in the daemon.")
  boolean noDaemon;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}
