package dev.troupe.benchmarks;

import static dev.troupe.benchmarks.Mishap.Victim.CLIENT;
import static dev.troupe.benchmarks.Mishap.Victim.COORDINATOR;
import static dev.troupe.benchmarks.Mishap.Victim.DAEMON;
import static dev.troupe.benchmarks.Mishap.Victim.LUNE;
import static dev.troupe.benchmarks.Mishap.Victim.NODE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rounds of concurrent runs, each after an edit and most with a mishap. A run must give the right
 * verdict, or fail loudly where its mishap excuses that. Services are killed only in the first
 * third of the rounds, and what they hold is watched through the rest.
 */
final class Soak {
  private static final int PROJECTS = 4;
  private static final List<String> MORTAL_NODES = List.of("first", "second");
  private static final Pattern PID = Pattern.compile("pid: +(\\d+)");
  private static final Duration HANG = Duration.ofMinutes(3);
  private static final Duration REST = Duration.ofSeconds(2);

  private final Bench bench;
  private final @Nullable LoopbackFarm farm;
  private final Random random;
  private final List<SoakProject> projects = new ArrayList<>();
  private final Footprint footprint = new Footprint();
  private final Map<String, Integer> tally = new TreeMap<>();
  private int faults;

  private record Run(SoakProject project, Process client, Path report, Path errors) {}

  /** The soak of the daemon, or that of a farm. {@code --runs} counts its rounds. */
  record Of(String name, boolean hasFarm) implements Benchmark {
    @Override
    public boolean isUsual() {
      return false;
    }

    @Override
    public String run(Bench bench) throws IOException, InterruptedException {
      var soak = new Soak(bench, hasFarm ? new LoopbackFarm(bench) : null);
      try (var _ = soak.farm) {
        soak.play();
      }
      return soak.conclude();
    }
  }

  private Soak(Bench bench, @Nullable LoopbackFarm farm) {
    this.bench = bench;
    this.farm = farm;
    random = new Random(bench.seed());
  }

  private void play() throws IOException, InterruptedException {
    for (int project = 0; project < PROJECTS; project++) {
      projects.add(new SoakProject(bench.folder("soak" + project)));
    }
    if (farm != null) {
      var _ = farm.join("steady", 2);
      for (String node : MORTAL_NODES) {
        var _ = farm.join(node, 2);
      }
    }
    List<Mishap.Victim> victims =
        farm == null
            ? List.of(CLIENT, LUNE, LUNE, DAEMON)
            : List.of(CLIENT, LUNE, DAEMON, NODE, NODE, NODE, COORDINATOR, COORDINATOR);
    for (int round = 0; round < bench.runs(); round++) {
      boolean isEarly = round < bench.runs() / 3;
      boolean isCalm = round == 0 || random.nextInt(3) == 0;
      round(round, isCalm ? null : Mishap.choose(random, victims, isEarly));
      Thread.sleep(REST);
      if (!isEarly) {
        sample();
      }
    }
  }

  private void round(int round, @Nullable Mishap mishap) throws IOException, InterruptedException {
    Optional<ProcessHandle> daemon = daemon();
    projects.get(random.nextInt(PROJECTS)).edit(random);
    var runs = new ArrayList<Run>();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      runs.add(start(projects.get(random.nextInt(PROJECTS)), left));
    }
    if (mishap != null) {
      Thread.sleep(random.nextInt(2000));
      List<ProcessHandle> candidates = candidates(mishap.victim(), runs, daemon);
      double choice = random.nextDouble();
      if (!candidates.isEmpty()) {
        boolean isInTime = runs.stream().anyMatch(run -> run.client().isAlive());
        tally.merge(mishap + (isInTime ? "" : " between runs"), 1, Integer::sum);
        mishap.inflict(candidates.get((int) (choice * candidates.size())));
      }
      if (farm != null) {
        farm.revive();
      }
    }
    for (Run run : runs) {
      judge(round, run, mishap);
    }
  }

  private Run start(SoakProject project, int number) throws IOException {
    var arguments = new ArrayList<>(List.of("--reporter", "json"));
    arguments.addAll(random.nextBoolean() ? List.of("--retries", "1") : List.of());
    ProcessBuilder command;
    if (farm == null) {
      command = bench.warm(project.root(), arguments);
    } else {
      arguments.addAll(
          random.nextBoolean()
              ? List.of("--farm-only")
              : List.of("--farm", farm.url(), "--workers", "1"));
      command = farm.client(project.root(), arguments.toArray(String[]::new));
    }
    Path report = bench.scratch().resolve("report" + number);
    Path errors = bench.scratch().resolve("errors" + number);
    command.redirectErrorStream(false).redirectOutput(report.toFile());
    return new Run(project, command.redirectError(errors.toFile()).start(), report, errors);
  }

  private List<ProcessHandle> candidates(
      Mishap.Victim victim, List<Run> runs, Optional<ProcessHandle> daemon) {
    Map<String, ProcessHandle> members = members();
    return switch (victim) {
      case CLIENT -> runs.stream().map(run -> run.client().toHandle()).toList();
      case DAEMON -> daemon.stream().toList();
      case COORDINATOR -> List.of(requireNonNull(members.get(LoopbackFarm.COORDINATOR)));
      case NODE -> MORTAL_NODES.stream().map(members::get).toList();
      case LUNE ->
          Stream.concat(daemon.stream(), members.values().stream())
              .flatMap(ProcessHandle::children)
              .filter(child -> child.info().command().orElse("").endsWith("lune"))
              .toList();
    };
  }

  private void judge(int round, Run run, @Nullable Mishap mishap)
      throws IOException, InterruptedException {
    boolean hasEnded = run.client().waitFor(HANG);
    int exit = run.client().destroyForcibly().waitFor();
    String report = new String(Files.readAllBytes(run.report()), UTF_8);
    String errors = Files.readString(run.errors());
    if (run.project().isRight(exit, report)) {
      tally.merge(exit == 0 ? "runs rightly green" : "runs rightly red", 1, Integer::sum);
    } else if (hasEnded
        && mishap != null
        && mishap.excuses(exit, errors)
        && !run.project().passesABrokenTest(report)) {
      tally.merge("runs that failed loudly", 1, Integer::sum);
    } else {
      fault(
          "round %d (%s) %s in %s:%n%s%s"
              .formatted(
                  round,
                  mishap == null ? "calm" : mishap + ", " + mishap.pause(),
                  hasEnded ? "gave exit " + exit : "hung",
                  run.project(),
                  report.replaceAll("(?m)^.*\"(test_start|test_pass)\".*\n", ""),
                  errors));
    }
  }

  private void sample() throws IOException, InterruptedException {
    var services = new HashMap<>(members());
    services.keySet().removeAll(MORTAL_NODES);
    daemon().ifPresent(daemon -> services.put("engine", daemon));
    for (var service : services.entrySet()) {
      footprint.sample(service.getKey(), service.getValue());
    }
    footprint.sample("cache", bench.scratch().resolve("warm-cache").toFile());
  }

  private String conclude() throws IOException, InterruptedException {
    bench.stopDaemon();
    long deadline = System.nanoTime() + HANG.toNanos();
    while (!Footprint.processesIn(bench.scratch()).isEmpty() && System.nanoTime() - deadline < 0) {
      Thread.sleep(REST);
    }
    Footprint.processesIn(bench.scratch()).forEach(left -> fault("left running: " + left.info()));
    footprint.leaks().forEach(measure -> fault("still growing: " + measure));
    String figures = tally + "; peaks in each half: " + footprint;
    if (faults > 0) {
      throw new IllegalStateException(faults + " faults; " + figures);
    }
    return figures;
  }

  private void fault(String description) {
    faults++;
    System.err.println(description);
  }

  private Map<String, ProcessHandle> members() {
    return farm == null ? Map.of() : farm.members();
  }

  private Optional<ProcessHandle> daemon() throws IOException, InterruptedException {
    Matcher pid =
        PID.matcher(bench.time(bench.warm(bench.scratch(), List.of("daemon", "status"))).output());
    return pid.find() ? ProcessHandle.of(Long.parseLong(pid.group(1))) : Optional.empty();
  }
}
