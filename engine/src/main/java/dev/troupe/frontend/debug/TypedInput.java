package dev.troupe.frontend.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.IntConsumer;

/** The characters of a call's input as UTF-8 again, since the protocol counts bytes. */
final class TypedInput extends InputStream implements IntConsumer {
  private final BlockingQueue<Integer> bytes = new LinkedBlockingQueue<>();
  private final StringBuilder character = new StringBuilder();
  private final CompletableFuture<Void> ended = new CompletableFuture<>();

  /** Completes once all of the input has been read. */
  CompletableFuture<Void> ended() {
    return ended;
  }

  @Override
  public synchronized void accept(int unit) {
    if (unit < 0) {
      bytes.add(-1);
    } else if (!Character.isHighSurrogate(
        character.append((char) unit).charAt(character.length() - 1))) {
      for (byte part : character.toString().getBytes(UTF_8)) {
        bytes.add(part & 0xFF);
      }
      character.setLength(0);
    }
  }

  @Override
  public int read() throws IOException {
    try {
      int next = ended.isDone() ? -1 : bytes.take();
      if (next < 0) {
        ended.complete(null);
      }
      return next;
    } catch (InterruptedException _) {
      throw new InterruptedIOException();
    }
  }

  /** Waits for one byte at most, where the inherited method would wait for all. */
  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return super.read(into, offset, Math.min(length, Math.max(bytes.size(), 1)));
  }
}
