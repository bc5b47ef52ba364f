package dev.troupe.terminal;

import java.io.IOException;
import java.util.EnumSet;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** A terminal that can give keys without waiting for Enter, through JLine. */
final class RawTerminal {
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
              .provider("ffm")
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

  java.io.Reader keys() {
    var attributes = new Attributes(original);
    attributes.setLocalFlags(
        EnumSet.of(Attributes.LocalFlag.ICANON, Attributes.LocalFlag.ECHO), false);
    attributes.setControlChar(Attributes.ControlChar.VMIN, 1);
    attributes.setControlChar(Attributes.ControlChar.VTIME, 0);
    terminal.setAttributes(attributes);
    return terminal.reader();
  }

  void print(String text) {
    terminal.writer().print(text);
    terminal.flush();
  }

  void restore() {
    try {
      terminal.setAttributes(original);
    } catch (IllegalStateException _) {
      // After a signal JLine closes the terminal, which restores it.
    }
  }
}
