package dev.troupe.terminal;

import java.io.IOException;
import java.util.EnumSet;
import java.util.function.Consumer;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.NonBlockingReader;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/** A terminal that can give keys without waiting for Enter, through JLine. */
final class RawTerminal {
  private static final String PROVIDER = "ffm";
  private static final int ESCAPE = 27;

  /** The characters that one key sends arrive within this time. */
  private static final long SEQUENCE_MS = 50;

  private final Terminal terminal;
  private final Attributes original;

  private RawTerminal(Terminal terminal) {
    this.terminal = terminal;
    original = terminal.getAttributes();
  }

  /** Null if the terminal cannot be driven, in which case keys still work, followed by Enter. */
  static @Nullable RawTerminal open() {
    try {
      return new RawTerminal(
          TerminalBuilder.builder()
              .system(true)
              .provider(PROVIDER)
              .dumb(false)
              .nativeSignals(false)
              .graphemeCluster(false)
              .build());
    } catch (IOException | IllegalStateException _) {
      return null;
    }
  }

  int width() {
    try {
      return terminal.getColumns();
    } catch (IllegalStateException _) {
      return 0;
    }
  }

  /** Gives {@code input} each character as it is typed, until input ends. */
  void readKeys(Consumer<String> input) throws IOException {
    NonBlockingReader reader = terminal.reader();
    for (int key; (key = next(reader)) >= 0; ) {
      if (key == ESCAPE && reader.peek(SEQUENCE_MS) >= 0) {
        skipSequence(reader);
      } else if (Character.isHighSurrogate((char) key)) {
        input.accept(new String(new char[] {(char) key, (char) next(reader)}));
      } else {
        input.accept(Character.toString(key));
      }
    }
  }

  /**
   * A read with no time limit holds a lock that JLine needs as the JVM ends, so Ctrl+C would hang
   * until the next key.
   */
  private static int next(NonBlockingReader reader) throws IOException {
    int unit;
    do {
      unit = reader.read(Integer.MAX_VALUE);
    } while (unit == NonBlockingReader.READ_EXPIRED);
    return unit;
  }

  /** A key such as an arrow sends letters after an escape, and those must not count as typed. */
  private static void skipSequence(NonBlockingReader reader) throws IOException {
    int unit = reader.read();
    if (unit == '[' || unit == 'O') {
      do {
        unit = reader.read(SEQUENCE_MS);
      } while (unit >= ' ' && unit < '@');
    }
  }

  /** Stops the terminal from echoing keys, and from holding them until Enter. */
  void takeKeys() {
    var attributes = new Attributes(original);
    attributes.setLocalFlags(
        EnumSet.of(Attributes.LocalFlag.ICANON, Attributes.LocalFlag.ECHO), false);
    attributes.setControlChar(Attributes.ControlChar.VMIN, 1);
    attributes.setControlChar(Attributes.ControlChar.VTIME, 0);
    terminal.setAttributes(attributes);
    // After Ctrl+Z the shell has put its own settings back.
    Signals.register("CONT", () -> terminal.setAttributes(attributes));
  }

  void restore() {
    try {
      terminal.setAttributes(original);
    } catch (IllegalStateException _) {
      // After a signal JLine closes the terminal, which restores it.
    }
  }
}
