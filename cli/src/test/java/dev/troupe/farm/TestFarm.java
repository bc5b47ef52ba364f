package dev.troupe.farm;

import dev.troupe.cluster.FarmFolder;
import dev.troupe.cluster.FarmToken;
import dev.troupe.cluster.FarmUrl;
import dev.troupe.farm.api.FarmApi;
import dev.troupe.farm.api.FarmStatus;
import dev.troupe.launch.Troupe;
import dev.troupe.project.process.Programs;
import dev.troupe.testing.Ports;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A farm made by {@code troupe farm init}, whose members are stopped when it is closed. */
class TestFarm implements AutoCloseable {
  final Sandbox home;
  final String url;
  final int clusterPort = Ports.free();

  private final List<Running> inThisJvm = new ArrayList<>();
  private final List<Running> processes = new ArrayList<>();

  TestFarm(Path folder) {
    this(folder, "127.0.0.1");
  }

  TestFarm(Path folder, String host) {
    home = new Sandbox(folder).setEnv("NODE_SECRET", "hunter2");
    url = "https://" + host + ":" + Ports.free();
    home.run("farm", "init", ".", "--url", url, "--cluster-port", Integer.toString(clusterPort))
        .exits(0);
  }

  /** The command that runs Troupe from this JVM's classes, behind those in {@code overrides}. */
  static List<String> java(List<Path> overrides, String... arguments) {
    String classPath =
        Stream.concat(
                overrides.stream().map(Path::toString),
                Stream.of(System.getProperty("java.class.path")))
            .collect(Collectors.joining(File.pathSeparator));
    Stream<String> jvm =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "@" + Sandbox.REPOSITORY.resolve("cli/src/main/dist/lib/jvm.args"),
            "-Dtroupe.native=" + System.getProperty("troupe.native"),
            "-cp",
            classPath,
            Troupe.class.getName());
    return Stream.concat(jvm, Stream.of(arguments)).toList();
  }

  /** Starts {@code troupe farm ARGUMENTS} in this JVM. */
  void begin(String arguments) {
    inThisJvm.add(home.begin(("farm " + arguments).split(" ")));
  }

  /** Starts {@code troupe farm ARGUMENTS} as a process, through the command {@code wrapper}. */
  Running launch(List<String> wrapper, String arguments) {
    Running member =
        home.start(
            Stream.concat(
                    wrapper.stream(), java(List.of(), ("farm " + arguments).split(" ")).stream())
                .toList());
    processes.add(member);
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
    for (Running member : processes) {
      Programs.kill(member.process());
      // Members in this JVM log here too.
      System.err.print(member.soFar().err());
    }
    for (Running member : inThisJvm.reversed()) {
      member.interrupt();
      member.finish().exits(0);
    }
  }
}
