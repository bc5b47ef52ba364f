package dev.troupe.benchmarks;

/** The least that starting Java can cost. */
public final class EmptyProgram {
  private EmptyProgram() {}

  public static void main(String[] arguments) {}
}
