package dev.troupe.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.cli.Commands;
import dev.troupe.cli.Invocation;
import dev.troupe.client.Call;
import dev.troupe.client.Installation;
import dev.troupe.client.Wire;
import dev.troupe.frontend.runner.Runner;
import dev.troupe.terminal.ProcessTerminal;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/** One client. If it goes away, its call is interrupted. */
final class Connection implements Invocation.Caller {
  private final Daemon daemon;
  private final Wire wire;
  private final CompletableFuture<Boolean> interrupt = new CompletableFuture<>();
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile IntConsumer keys = _ -> {};
  private volatile int width;

  Connection(Daemon daemon, Wire wire) {
    this.daemon = daemon;
    this.wire = wire;
  }

  void serve() {
    try (wire) {
      String identity = new String(wire.receive().bytes(), UTF_8);
      if (!identity.isEmpty() && !identity.equals(Installation.identity())) {
        daemon.retire();
        wire.send(Wire.Kind.OUTDATED, 0);
        return;
      }
      wire.send(Wire.Kind.ALIVE, 0);
      Wire.Frame request = wire.receive();
      switch (request.kind()) {
        case CALL -> wire.send(Wire.Kind.EXIT, carryOut(Call.decode(request.bytes())));
        case STOP -> daemon.shutDown();
        default -> write(1, daemon.describe());
      }
    } catch (IOException _) {
      // The client has gone.
    } finally {
      ended.countDown();
      daemon.forget(this);
    }
  }

  void interrupt() {
    interrupt.complete(true);
  }

  private int carryOut(Call call) {
    daemon.countCall();
    width = call.width();
    Thread.ofPlatform().daemon().start(this::listen);
    Thread.ofPlatform().daemon().start(this::showLife);
    return Commands.execute(new Invocation(call, this, interrupt));
  }

  private void listen() {
    try {
      while (true) {
        Wire.Frame frame = wire.receive();
        switch (frame.kind()) {
          case KEY -> ProcessTerminal.asKeys(frame.input(), keys);
          case WIDTH -> width = frame.number();
          default -> interrupt();
        }
      }
    } catch (IOException _) {
      interrupt();
    }
  }

  private void showLife() {
    try {
      while (!ended.await(1, TimeUnit.SECONDS)) {
        wire.send(Wire.Kind.ALIVE, 0);
      }
    } catch (IOException | InterruptedException _) {
      interrupt();
    }
  }

  @Override
  public Runner runner() {
    return daemon.runner();
  }

  @Override
  public void write(int descriptor, String text) {
    send(descriptor == 1 ? Wire.Kind.OUT : Wire.Kind.ERR, text.getBytes(UTF_8));
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void readKeys(IntConsumer consumer) {
    keys = consumer;
    send(Wire.Kind.WANT_KEYS, new byte[0]);
  }

  @Override
  public CompletableFuture<?> retired() {
    return daemon.retired();
  }

  private void send(Wire.Kind kind, byte[] bytes) {
    try {
      wire.send(kind, bytes);
    } catch (IOException _) {
      interrupt();
    }
  }
}
