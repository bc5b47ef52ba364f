package dev.troupe.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.terminal.ProcessTerminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Has the daemon carry out a call, and relays its output, keys and Ctrl+C. */
public final class Client {
  /** The daemon sends a frame at least every second. */
  private static final int MAX_SILENT_SECONDS = 10;

  private static final int MAX_TRIES = 3;

  private final ProcessTerminal terminal;
  private final AtomicInteger silentSeconds = new AtomicInteger();
  private volatile boolean isListening;
  private volatile @Nullable Wire wire;

  public Client(ProcessTerminal terminal) {
    this.terminal = terminal;
  }

  /** Returns the exit code, or nothing if no daemon took the call, which then has not started. */
  public OptionalInt run(Call call) {
    var connector = new Connector(Installation.cacheFolder(call.environment()));
    boolean isAccepted = false;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      try {
        // The watchdog closes a connection that is given up, and the process's end closes the last.
        Wire opened = connector.connectOrStart();
        wire = opened;
        watch(opened);
        try {
          opened.send(Wire.Kind.HELLO, Installation.identity().getBytes(UTF_8));
          isAccepted = receive(opened).kind() == Wire.Kind.ALIVE;
        } catch (IOException _) {
          // A daemon that was on its way out is worth another try, and a frozen one is not.
          if (silentSeconds.get() > MAX_SILENT_SECONDS) {
            break;
          }
        }
        if (isAccepted) {
          opened.send(Wire.Kind.CALL, call.encode());
          return OptionalInt.of(relay(opened));
        }
      } catch (IOException | InterruptedException _) {
        break;
      }
    }
    if (!isAccepted) {
      return OptionalInt.empty();
    }
    terminal.write(
        2,
        (ranOutOfMemory(connector.log())
                ? "\nError: The daemon ran out of memory, in this run or another; run again, and if it happens twice split the run with --shard, or use --no-daemon\n"
                : "\nError: The daemon stopped before the run ended; run again, and see "
                    + connector.log()
                    + " if it happens twice\n")
            .getBytes(UTF_8));
    return OptionalInt.of(2);
  }

  private static boolean ranOutOfMemory(Path log) {
    try {
      return new String(Files.readAllBytes(log), UTF_8).contains("OutOfMemoryError");
    } catch (IOException _) {
      return false;
    }
  }

  public void interrupt() {
    tell(Wire.Frame.of(Wire.Kind.INTERRUPT, 0));
  }

  private int relay(Wire daemon) throws IOException {
    while (true) {
      Wire.Frame frame = receive(daemon);
      switch (frame.kind()) {
        case OUT -> terminal.write(1, frame.bytes());
        case ERR -> terminal.write(2, frame.bytes());
        case WANT_KEYS -> terminal.readInput(input -> tell(Wire.Frame.of(Wire.Kind.KEY, input)));
        case ALIVE -> tell(Wire.Frame.of(Wire.Kind.WIDTH, terminal.width()));
        case EXIT -> {
          return frame.number();
        }
        default -> throw new IOException("an unexpected frame");
      }
    }
  }

  private Wire.Frame receive(Wire daemon) throws IOException {
    silentSeconds.set(0);
    isListening = true;
    Wire.Frame frame = daemon.receive();
    isListening = false;
    return frame;
  }

  /** Counts seconds rather than reading a clock, so that suspending this process is not silence. */
  private void watch(Wire daemon) {
    Runnable watchdog =
        () -> {
          try (daemon) {
            do {
              Thread.sleep(1000);
            } while (wire == daemon
                && !(isListening && silentSeconds.incrementAndGet() > MAX_SILENT_SECONDS));
          } catch (IOException | InterruptedException _) {
            // The connection is closed either way.
          }
        };
    Thread.ofPlatform().daemon().start(watchdog);
  }

  private void tell(Wire.Frame frame) {
    Wire daemon = wire;
    try {
      if (daemon != null) {
        daemon.send(frame.kind(), frame.bytes());
      }
    } catch (IOException _) {
      // The receiving thread finds out too.
    }
  }
}
