package dev.troupe.process;

/** A long-lived program and all that it starts, none of which outlives this JVM. Thread-safe. */
public final class ProcessTree {
  private final Process process;

  private ProcessTree(Process process) {
    this.process = process;
  }

  public static ProcessTree start(ProcessBuilder builder) {
    return new ProcessTree(Programs.start(builder));
  }

  public Process process() {
    return process;
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public boolean hasGrown() {
    return true;
  }

  public void kill() {
    Programs.kill(process);
  }
}
