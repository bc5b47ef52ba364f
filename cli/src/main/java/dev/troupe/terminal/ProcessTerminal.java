package dev.troupe.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Standard input, output and error. Java cannot tell which of them is a terminal, so the launcher
 * says, in the properties {@code troupe.tty} (descriptor numbers) and {@code troupe.columns}. It
 * also sets a Windows console to read UTF-8 and escape sequences.
 */
public final class ProcessTerminal {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  private final String terminals = System.getProperty("troupe.tty", "");
  private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
  private final FileOutputStream err = new FileOutputStream(FileDescriptor.err);
  private volatile @Nullable RawTerminal raw;

  public boolean isTerminal(int descriptor) {
    return terminals.indexOf('0' + descriptor) >= 0;
  }

  public int width() {
    RawTerminal terminal = raw;
    int columns = terminal != null ? terminal.width() : Integer.getInteger("troupe.columns", 0);
    return columns > 0 ? columns : 80;
  }

  /**
   * Writes to descriptor 1 or 2. A reader that has gone away does not change the exit code, but a
   * report that is cut short by a full disk does.
   */
  public void write(int descriptor, byte[] bytes) {
    try {
      (descriptor == 1 ? out : err).write(bytes);
    } catch (IOException e) {
      if (descriptor == 1 && isOutputAFile() && Exit.loseReport()) {
        write(2, ("\nError: Cannot write the report: " + e.getMessage() + "\n").getBytes(UTF_8));
      }
    }
  }

  /** A pipe has no position, except on Windows. */
  private boolean isOutputAFile() {
    try {
      return !WINDOWS && out.getChannel().position() >= 0;
    } catch (IOException _) {
      return false;
    }
  }

  /** From now on gives {@code input} the text that arrives, and at its end an empty string. */
  public void readInput(Consumer<String> input) {
    if (raw == null && isTerminal(0) && isTerminal(1)) {
      raw = RawTerminal.open();
    }
    RawTerminal terminal = raw;
    if (terminal != null) {
      terminal.takeKeys();
    }
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                if (terminal != null) {
                  terminal.readKeys(input);
                } else {
                  readText(input);
                }
              } catch (IOException | IllegalStateException _) {
                // Input has ended, as far as anyone can tell.
              }
              input.accept("");
            });
  }

  private static void readText(Consumer<String> input) throws IOException {
    var reader = new InputStreamReader(System.in, UTF_8);
    char[] chunk = new char[8192];
    for (int length; (length = reader.read(chunk)) > 0; ) {
      input.accept(new String(chunk, 0, length));
    }
  }

  /** Gives {@code keys} each character of a piece of input, or -1 for the end. */
  public static void asKeys(String input, IntConsumer keys) {
    (input.isEmpty() ? IntStream.of(-1) : input.chars()).forEach(keys);
  }

  /** Puts the terminal back as it was found. */
  public void restore() {
    RawTerminal terminal = raw;
    if (terminal != null) {
      terminal.restore();
    }
  }
}
