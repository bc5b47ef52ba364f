package dev.troupe.report;

import dev.troupe.model.result.Words;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/**
 * The two output streams of one run, and how they may be decorated. Thread-safe.
 *
 * <p>A status line may stand at the bottom of a terminal; other text pushes it down.
 */
public final class Console {
  public enum Style {
    BOLD("1"),
    DIM("2"),
    RED("31"),
    GREEN("32"),
    YELLOW("33"),
    BOLD_RED("1;31"),
    BOLD_YELLOW("1;33");

    private final String code;

    Style(String code) {
      this.code = code;
    }
  }

  /** One stream. {@code text} must deliver what it is given at once. */
  public record Stream(Consumer<String> text, boolean isTerminal) {}

  private static final String ERASE_LINE = "\r\u001B[2K";

  private final Stream out;
  private final Stream err;
  private final boolean color;
  private final IntSupplier width;
  private final AtomicBoolean hasStatus;

  public Console(Stream out, Stream err, boolean color, IntSupplier width) {
    this(out, err, color, width, new AtomicBoolean());
  }

  private Console(
      Stream out, Stream err, boolean color, IntSupplier width, AtomicBoolean hasStatus) {
    this.out = out;
    this.err = err;
    this.color = color;
    this.width = width;
    this.hasStatus = hasStatus;
  }

  /** This console with its output going to the error stream. */
  public Console onErrorStream() {
    return new Console(err, err, color, width, hasStatus);
  }

  /** This console with its output going to something that is not a terminal. */
  public Console into(Consumer<String> text) {
    return new Console(new Stream(text, false), err, color, () -> 100, hasStatus);
  }

  public Console withoutColor() {
    return new Console(out, err, false, width, hasStatus);
  }

  public boolean isTerminal() {
    return out.isTerminal;
  }

  public int width() {
    return Math.max(width.getAsInt(), 20);
  }

  public String paint(Style style, String text) {
    return paint(out, style, text);
  }

  public void print(String text) {
    write(out, text);
  }

  public void error(String message) {
    diagnostic(Style.BOLD_RED, "Error:", message);
  }

  public void failure(String message) {
    diagnostic(Style.BOLD_RED, "Failure:", message);
  }

  public void warning(String message) {
    diagnostic(Style.BOLD_YELLOW, "Warning:", message);
  }

  public void note(String message) {
    write(err, paint(err, Style.DIM, Words.sentence(Words.visible(message))) + "\n");
  }

  /** Replaces the status line, which must fit the width. Only a terminal shows it. */
  public void status(String line) {
    if (out.isTerminal) {
      synchronized (hasStatus) {
        out.text.accept(ERASE_LINE + line);
        hasStatus.set(!line.isEmpty());
      }
    }
  }

  private void diagnostic(Style style, String label, String message) {
    write(
        err, "\n" + paint(err, style, label) + " " + Words.sentence(Words.visible(message)) + "\n");
  }

  private String paint(Stream stream, Style style, String text) {
    return color && stream.isTerminal && !text.isEmpty()
        ? "\u001B[" + style.code + "m" + text + "\u001B[0m"
        : text;
  }

  private void write(Stream stream, String text) {
    synchronized (hasStatus) {
      if (!text.isEmpty()) {
        stream.text.accept(
            stream.isTerminal && hasStatus.getAndSet(false) ? ERASE_LINE + text : text);
      }
    }
  }
}
