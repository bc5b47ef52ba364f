package dev.troupe.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Something bad that a soak does to a process. One with no pause is a kill. */
record Mishap(Victim victim, Duration pause) {
  /** Either side of each of Troupe's time-outs. */
  private static final int[] PAUSES = {1, 3, 5, 8, 12, 28};

  enum Victim {
    CLIENT,
    LUNE,
    DAEMON,
    NODE,
    COORDINATOR
  }

  static Mishap choose(Random random, List<Victim> victims, boolean mayKillServices) {
    Victim victim = victims.get(random.nextInt(victims.size()));
    boolean isService = victim == Victim.DAEMON || victim == Victim.COORDINATOR;
    boolean kills = random.nextBoolean() && (mayKillServices || !isService);
    return new Mishap(
        victim, Duration.ofSeconds(kills ? 0 : PAUSES[random.nextInt(PAUSES.length)]));
  }

  void inflict(ProcessHandle process) throws IOException, InterruptedException {
    if (pause.isZero()) {
      process.destroyForcibly();
      process.onExit().join();
    } else {
      signal("STOP", process);
      Thread.sleep(pause);
      signal("CONT", process);
    }
  }

  /** Whether a run that it befell may end this way, rather than with the right verdict. */
  boolean excuses(int exit, String errors) {
    boolean isLoud = exit == 2 && errors.contains("Error:");
    boolean isGrave = pause.isZero() || pause.toSeconds() > 5;
    return switch (victim) {
      case CLIENT -> pause.isZero() && exit == 137;
      case LUNE -> exit == 1 && (pause.isZero() || pause.compareTo(SoakProject.TIMEOUT) > 0);
      case DAEMON -> isGrave && isLoud;
      // With --farm-only, a farm that is away or empty as the run begins is not waited for long.
      case COORDINATOR ->
          isGrave
              && isLoud
              && (errors.startsWith("The farm has no nodes")
                  || errors.strip().startsWith("Error: The farm at"));
      case NODE -> false;
    };
  }

  @Override
  public String toString() {
    return victim.name().toLowerCase(Locale.ROOT) + (pause.isZero() ? " killed" : " frozen");
  }

  private static void signal(String name, ProcessHandle process)
      throws IOException, InterruptedException {
    new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor();
  }
}
