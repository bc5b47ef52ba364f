package dev.troupe.farm;

import dev.troupe.cluster.FarmFolder;
import dev.troupe.cluster.FarmToken;
import dev.troupe.cluster.FarmUrl;
import dev.troupe.farm.api.FarmApi;
import dev.troupe.farm.api.FarmStatus;
import dev.troupe.farm.api.RunRecord;
import dev.troupe.project.process.Programs;
import dev.troupe.testing.Ports;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A farm made by {@code troupe farm init}, whose members are stopped when it is closed. */
class TestFarm implements AutoCloseable {
  static final Path DISTRIBUTION = Sandbox.REPOSITORY.resolve("target/troupe");

  final Sandbox home;
  final String url;
  final int clusterPort = Ports.free();

  private final List<Running> healthy = new ArrayList<>();
  private final List<Running> expendable = new ArrayList<>();

  TestFarm(Path folder) {
    this(folder, "127.0.0.1");
  }

  TestFarm(Path folder, String host) {
    home = new Sandbox(folder).setEnv("NODE_SECRET", "hunter2");
    url = "https://" + host + ":" + Ports.free();
    home.run("farm", "init", ".", "--url", url, "--cluster-port", Integer.toString(clusterPort))
        .exits(0);
  }

  /**
   * The command that runs the distribution, whose Akka is not the one that the tests compile
   * against.
   */
  static List<String> troupe(List<String> wrapper, String arguments) {
    return Stream.of(
            wrapper,
            List.of(DISTRIBUTION.resolve("bin/troupe").toString()),
            List.of(arguments.split(" ")))
        .flatMap(List::stream)
        .toList();
  }

  /** Starts {@code troupe farm ARGUMENTS}, which must end cleanly when the farm is closed. */
  void begin(String arguments) {
    healthy.add(home.start(troupe(List.of(), "farm " + arguments)));
  }

  /**
   * Starts {@code troupe farm ARGUMENTS} through the command {@code wrapper}, for a test to harm.
   */
  Running launch(List<String> wrapper, String arguments) {
    Running member = home.start(troupe(wrapper, "farm " + arguments));
    expendable.add(member);
    return member;
  }

  String token() {
    return home.read(FarmFolder.TOKEN).strip();
  }

  String addToken(String name, String role) {
    return home.run("farm", "token", "add", ".", name, "--role", role).exits(0).out().strip();
  }

  /** A project that holds this farm's token. */
  Sandbox client(Path folder) {
    return new Sandbox(folder).setEnv(FarmToken.VARIABLE, token());
  }

  /** Returns the name of a new token, by which a test can tell its own runs from others'. */
  String giveOwnToken(Sandbox project) {
    String name = "t" + UUID.randomUUID().toString().substring(0, 8);
    project.setEnv(FarmToken.VARIABLE, addToken(name, "client"));
    return name;
  }

  /** Waits until a token has this many finished runs, and returns the last. */
  RunRecord awaitFinished(String holder, int count) {
    Predicate<FarmStatus.FinishedRun> isHeld = run -> run.holder().equals(holder);
    await(count + " finished runs", farm -> farm.recent().stream().filter(isHeld).count() == count);
    String id = status().recent().stream().filter(isHeld).findFirst().orElseThrow().id();
    return api(token()).require(api -> api.history(id));
  }

  FarmApi api(String token) {
    return new FarmApi(FarmUrl.parse(url), FarmToken.from(Map.of(FarmToken.VARIABLE, token)));
  }

  FarmStatus status() {
    return api(token()).require(FarmApi::status);
  }

  void await(String what, Predicate<FarmStatus> condition) {
    FarmApi api = api(token());
    Running.await(
        () -> what,
        () -> {
          LockSupport.parkNanos(100_000_000);
          try {
            return condition.test(api.status());
          } catch (IOException _) {
            return false;
          }
        });
  }

  void awaitNodes(int count) {
    await(count + " nodes", farm -> farm.nodes().size() == count);
  }

  @Override
  public void close() {
    expendable.forEach(member -> Programs.kill(member.process()));
    try {
      for (Running member : healthy.reversed()) {
        member.interrupt();
        member.finish().exits(0);
      }
    } finally {
      healthy.forEach(member -> Programs.kill(member.process()));
      Stream.concat(expendable.stream(), healthy.stream())
          .flatMap(member -> member.soFar().err().lines())
          .filter(line -> !line.contains(" INFO "))
          .forEach(System.err::println);
    }
  }
}
