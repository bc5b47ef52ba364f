package dev.troupe.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A real coordinator and real nodes, each a process on this machine. */
final class LoopbackFarm implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Bench bench;
  private final Path folder;
  private final List<Process> members = new ArrayList<>();

  LoopbackFarm(Bench bench) throws IOException, InterruptedException {
    this.bench = bench;
    folder = bench.folder("farm");
    try (var api = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var cluster = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "https://127.0.0.1:" + api.getLocalPort();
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
    var _ = start("Serving", "serve", "farm.toml");
  }

  /** Returns once the node is taking work. Its name is its label too. */
  Process join(String name, int slots) throws IOException, InterruptedException {
    return start(
        "Joined",
        "join",
        "node.toml",
        "--allow",
        "lune",
        "--name",
        name,
        "--label",
        name,
        "--workers",
        Integer.toString(slots));
  }

  /** Troupe with the resident engine, and this farm's token. */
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
    members.forEach(member -> member.destroyForcibly().onExit().join());
  }

  private Process start(String ready, String... arguments)
      throws IOException, InterruptedException {
    Path log = folder.resolve(members.size() + ".log");
    members.add(
        bench
            .warm(folder, Stream.concat(Stream.of("farm"), Stream.of(arguments)).toList())
            .redirectOutput(log.toFile())
            .start());
    await(log, ready);
    return members.getLast();
  }
}
