package dev.troupe.source.typescript;

import java.util.Map;

/**
 * How one project is compiled.
 *
 * @param isSkipped whether the output is taken as it stands
 * @param testsRoot where to look for compiled tests besides {@code outDir}
 * @param env added to the run's environment
 */
public record CompileSettings(
    boolean isSkipped,
    String command,
    String outDir,
    String testsRoot,
    Map<String, String> env,
    Keys keys) {
  /** Where a user writes these settings, and what messages call the two that matter most. */
  public record Keys(String file, String command, String skip) {}

  /** Whether compiling may write this project path. */
  public boolean writes(String path) {
    return !isSkipped && ProjectState.isOutput(path, outDir);
  }
}
