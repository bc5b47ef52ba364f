package dev.troupe.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.client.Connector;
import dev.troupe.client.DaemonFolder;
import dev.troupe.client.Installation;
import dev.troupe.client.Wire;
import dev.troupe.frontend.runner.Runner;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Listens on the socket of one cache folder until it is idle, outdated, or told to stop. */
public final class Daemon {
  private static final long DEFAULT_IDLE_SECONDS = 30 * 60;

  private final DaemonFolder folder;
  private final Runner runner;
  private final FileLock lock;
  private final ServerSocketChannel server;
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
  private final long began = System.nanoTime();
  private final AtomicLong calls = new AtomicLong();
  private final CompletableFuture<Boolean> retired = new CompletableFuture<>();
  private volatile long lastUse = began;

  private Daemon(DaemonFolder folder, Runner runner, FileLock lock) throws IOException {
    this.folder = folder;
    this.runner = runner;
    this.lock = lock;
    // Whoever holds the lock owns the socket, so one that is there now is stale.
    Files.deleteIfExists(folder.socket());
    server =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(folder.socket()), 256);
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path cache = Installation.cacheFolder(System.getenv());
    var folder = DaemonFolder.of(cache);
    folder.secure();
    if (Boolean.getBoolean(Connector.OPENS_LOG)) {
      System.setErr(
          new PrintStream(new FileOutputStream(folder.log().toFile(), true), true, UTF_8));
    }
    try (var lockFile =
        FileChannel.open(folder.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      FileLock lock = lockFile.tryLock();
      if (lock != null) {
        var daemon = new Daemon(folder, new Runner(cache), lock);
        Runtime.getRuntime().addShutdownHook(new Thread(daemon::shutDown));
        Detach.fromTerminal();
        Thread.ofPlatform().daemon().start(daemon::accept);
        daemon.keepHouse();
      }
    }
    System.exit(0);
  }

  private void accept() {
    try {
      while (true) {
        var connection = new Connection(this, new Wire(server.accept()));
        connections.add(connection);
        Thread.ofPlatform().daemon().start(connection::serve);
      }
    } catch (IOException _) {
      retire();
    }
  }

  /** Returns when the daemon should exit. */
  private void keepHouse() throws InterruptedException {
    String configured = System.getenv().getOrDefault("TROUPE_IDLE_SECONDS", "");
    long idleNanos =
        TimeUnit.SECONDS.toNanos(
            configured.matches("\\d{1,9}") ? Long.parseLong(configured) : DEFAULT_IDLE_SECONDS);
    Object socket = identityOfSocket();
    while (server.isOpen() || !connections.isEmpty()) {
      Thread.sleep(server.isOpen() ? 1000 : 20);
      boolean isReachable = socket.equals(identityOfSocket());
      if (!isReachable || (connections.isEmpty() && System.nanoTime() - lastUse > idleNanos)) {
        stopListening(isReachable);
      }
    }
  }

  /** Changes if the cache folder is deleted, even if another daemon has made it again. */
  private Object identityOfSocket() {
    try {
      return Files.getLastModifiedTime(folder.socket(), LinkOption.NOFOLLOW_LINKS);
    } catch (IOException _) {
      return new Object();
    }
  }

  Runner runner() {
    return runner;
  }

  void countCall() {
    calls.incrementAndGet();
  }

  CompletableFuture<?> retired() {
    return retired;
  }

  void forget(Connection connection) {
    lastUse = System.nanoTime();
    connections.remove(connection);
  }

  /** Makes way for another daemon at once, and exits when the calls under way have ended. */
  void retire() {
    stopListening(true);
  }

  /** Ends every call, and every process that one started. */
  void shutDown() {
    retire();
    connections.forEach(Connection::interrupt);
    runner.close();
  }

  private synchronized void stopListening(boolean ownsSocket) {
    if (server.isOpen()) {
      try (lock) {
        server.close();
        if (ownsSocket) {
          Files.deleteIfExists(folder.socket());
        }
      } catch (IOException _) {
        // The next daemon removes a stale socket.
      }
      retired.complete(true);
    }
  }

  String describe() {
    Runtime runtime = Runtime.getRuntime();
    return """
    The daemon is running
      pid:     %d
      build:   %s
      uptime:  %ds
      calls:   %d, with %d under way
      heap:    %d MB of %d MB
      socket:  %s
    """
        .formatted(
            ProcessHandle.current().pid(),
            System.getProperty("troupe.build"),
            Duration.ofNanos(System.nanoTime() - began).toSeconds(),
            calls.get(),
            connections.size() - 1,
            (runtime.totalMemory() - runtime.freeMemory()) >> 20,
            runtime.maxMemory() >> 20,
            folder.socket());
  }
}
