package dev.troupe.client;

import java.io.File;
import java.io.IOException;
import java.net.SocketException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reaches the daemon of one cache folder, and starts it if there is none. */
public final class Connector {
  /** The property that tells a daemon that it was given no output, and must open its log. */
  public static final String OPENS_LOG = "troupe.opens_log";

  private static final long START_PATIENCE_MS = 15_000;
  private static final int MAX_STARTS = 3;

  private final Path cache;
  private final DaemonFolder folder;

  public Connector(Path cache) {
    this.cache = cache;
    folder = DaemonFolder.of(cache);
  }

  /** Java's first Unix socket sets up a SecureRandom, a fifth of a short call. Start that now. */
  public static void prepare() {
    Thread.ofPlatform().daemon().start(SecureRandom::new);
  }

  public Path log() {
    return folder.log();
  }

  /** Null if no daemon is listening. */
  public @Nullable Wire connect() throws IOException {
    folder.secure();
    try {
      return new Wire(SocketChannel.open(UnixDomainSocketAddress.of(folder.socket())));
    } catch (SocketException | UnsupportedOperationException _) {
      return null;
    }
  }

  /** Of daemons that start at once, one takes the folder's lock and the others exit with 0. */
  Wire connectOrStart() throws IOException, InterruptedException {
    Process daemon = null;
    int starts = 0;
    for (long waited = 0; waited < START_PATIENCE_MS; waited += 5) {
      Wire wire = connect();
      if (wire != null) {
        return wire;
      } else if (daemon == null || !daemon.isAlive()) {
        if (starts++ == MAX_STARTS || (daemon != null && daemon.exitValue() != 0)) {
          break;
        }
        folder.checkSockets();
        daemon = start();
      }
      Thread.sleep(5);
    }
    throw new IOException("the daemon did not start");
  }

  private Process start() throws IOException {
    // javaw has no console, so a Ctrl+C meant for this client does not reach it.
    var command =
        new ArrayList<>(
            List.of(
                Path.of(
                        System.getProperty("java.home"),
                        "bin",
                        File.separatorChar == '\\' ? "javaw" : "java")
                    .toString()));
    String library = System.getProperty("troupe.lib");
    if (library != null) {
      command.addAll(
          List.of(
              "@" + library + "/jvm.args",
              "@" + library + "/engine.args",
              "-XX:AOTCache=" + library + "/engine.aot"));
    }
    command.addAll(
        List.of(
            "-Xmx2g",
            // It will serve many runs, so it readies in its first few what they all repeat.
            "-XX:CompileThresholdScaling=0.1",
            "-Djdk.reflect.useNativeAccessorOnly=false",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            Installation.fullClassPath()));
    for (String name : List.of("troupe.build", "troupe.native", "troupe.lib", "troupe.umask")) {
      if (System.getProperty(name) != null) {
        command.add("-D" + name + "=" + System.getProperty(name));
      }
    }
    ProcessHandle manager = File.separatorChar == '\\' ? toolManager() : null;
    if (manager != null) {
      // The manager kills all that we start when this command ends, but not its own children.
      String launcher = Path.of(library + "/../bin/troupe.exe").normalize().toString();
      command.addAll(0, List.of(launcher, "--as-child-of", Long.toString(manager.pid())));
      command.add("-D" + OPENS_LOG + "=true");
    }
    command.add("dev.troupe.daemon.Daemon");
    var builder =
        new ProcessBuilder(command)
            .directory(folder.path().toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.log().toFile());
    // On Windows an argument would lose what is outside the ANSI code page.
    builder.environment().put("TROUPE_CACHE_DIR", cache.toString());
    Process daemon = builder.start();
    daemon.getOutputStream().close();
    return daemon;
  }

  /** Rokit, Aftman or Foreman, if it started our launcher. It runs under the name of the tool. */
  private static @Nullable ProcessHandle toolManager() {
    return ProcessHandle.current()
        .parent()
        .flatMap(ProcessHandle::parent)
        .filter(above -> above.info().command().orElse("").matches("(?i).*\\\\troupe\\.exe"))
        .orElse(null);
  }
}
