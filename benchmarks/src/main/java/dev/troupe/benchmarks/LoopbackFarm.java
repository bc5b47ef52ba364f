package dev.troupe.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real coordinator and real nodes, each a process on this machine. */
final class LoopbackFarm implements AutoCloseable {
  static final String COORDINATOR = "coordinator";
  private static final String JOINED = "Joined";
  private static final int JOINING_AT_ONCE = 4;
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Bench bench;
  private final Path folder;
  private final String url;
  private final Map<String, Member> members = new LinkedHashMap<>();

  private record Member(Process process, String ready, List<String> arguments) {}

  LoopbackFarm(Bench bench) throws IOException, InterruptedException {
    this.bench = bench;
    folder = bench.folder("farm");
    try (var api = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var cluster = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      url = "https://127.0.0.1:" + api.getLocalPort();
      bench.time(
          bench.warm(
              folder,
              List.of(
                  "farm",
                  "init",
                  ".",
                  "--url",
                  url,
                  "--cluster-port",
                  Integer.toString(cluster.getLocalPort()))));
    }
    var _ = start(COORDINATOR, "Serving", List.of("serve", "farm.toml"));
  }

  /** Returns once the node is taking work. Its name is its label too. */
  Process join(String name, int slots) throws IOException, InterruptedException {
    Process node = launchNode(name, slots);
    await(logOf(name), JOINED);
    return node;
  }

  /** Returns once this many one-slot nodes are taking work. */
  List<Process> joinMany(int count) throws IOException, InterruptedException {
    var nodes = new ArrayList<Process>();
    for (int node = 1; node <= count + JOINING_AT_ONCE; node++) {
      if (node > JOINING_AT_ONCE) {
        await(logOf("node" + (node - JOINING_AT_ONCE)), JOINED);
      }
      if (node <= count) {
        nodes.add(launchNode("node" + node, 1));
      }
    }
    return nodes;
  }

  private Process launchNode(String name, int slots) throws IOException {
    return launch(
        name,
        JOINED,
        List.of(
            "join",
            "node.toml",
            "--allow",
            "lune",
            "--name",
            name,
            "--label",
            name,
            "--workers",
            Integer.toString(slots)));
  }

  String url() {
    return url;
  }

  ProcessHandle coordinator() {
    return requireNonNull(members.get(COORDINATOR)).process().toHandle();
  }

  /** Ends a node and its runtimes with no warning, as a power cut would. */
  static void kill(Process node) {
    List<ProcessHandle> runtimes = node.descendants().toList();
    node.destroyForcibly();
    runtimes.forEach(ProcessHandle::destroyForcibly);
  }

  Map<String, ProcessHandle> members() {
    return members.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, e -> e.getValue().process().toHandle()));
  }

  /** Starts again the members that have been killed. */
  void revive() throws IOException, InterruptedException {
    for (var entry : members.entrySet()) {
      Member member = entry.getValue();
      if (!member.process().toHandle().isAlive()) {
        var _ = start(entry.getKey(), member.ready(), member.arguments());
      }
    }
  }

  /** Troupe with the daemon, and this farm's token. */
  ProcessBuilder client(Path project, String... arguments) throws IOException {
    ProcessBuilder command = bench.warm(project, List.of(arguments));
    command.environment().put("TROUPE_FARM_TOKEN", Files.readString(folder.resolve("token")));
    return command;
  }

  long receivedBlobs() throws IOException, InterruptedException {
    String status = bench.time(client(folder, "farm", "status", "--json")).output();
    return Long.parseLong(status.replaceFirst("(?s).*\"receivedBlobs\":(\\d+).*", "$1"));
  }

  /** Waits until a file holds some text. */
  static void await(Path file, String text) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!Files.exists(file) || !Files.readString(file).contains(text)) {
      String said = Files.exists(file) ? Files.readString(file) : "";
      if (System.nanoTime() - deadline > 0 || said.contains("Error:")) {
        throw new IllegalStateException(file + " never said " + text + ":\n" + said);
      }
      Thread.sleep(20);
    }
  }

  @Override
  public void close() {
    members.values().forEach(member -> member.process().destroyForcibly().onExit().join());
  }

  private Process start(String name, String ready, List<String> arguments)
      throws IOException, InterruptedException {
    Process process = launch(name, ready, arguments);
    await(logOf(name), ready);
    return process;
  }

  private Path logOf(String name) {
    return folder.resolve(name + ".log");
  }

  private Process launch(String name, String ready, List<String> arguments) throws IOException {
    Process process =
        bench
            .warm(folder, Stream.concat(Stream.of("farm"), arguments.stream()).toList())
            .redirectOutput(logOf(name).toFile())
            .start();
    members.put(name, new Member(process, ready, arguments));
    return process;
  }
}
