package dev.troupe.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Adds or removes one line of a user's file, and leaves its other bytes and its mode as they are.
 */
record LineFile(Path file) {
  /** Appends {@code line} unless a line {@code isSame}, and returns whether it did. */
  boolean add(String line, Predicate<String> isSame) {
    String text = read();
    if (text.lines().anyMatch(isSame)) {
      return false;
    }
    String ending = text.contains("\r\n") ? "\r\n" : "\n";
    write(text + (text.isEmpty() || text.endsWith("\n") ? "" : ending) + line + ending);
    return true;
  }

  boolean remove(Predicate<String> isOurs) {
    String text = read();
    String kept =
        Arrays.stream(text.split("(?<=\n)")).filter(isOurs.negate()).collect(Collectors.joining());
    if (!kept.equals(text)) {
      write(kept);
    }
    return !kept.equals(text);
  }

  /** One character for each byte, whatever the file's encoding. */
  private String read() {
    try {
      return Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
    } catch (IOException e) {
      throw ToolError.cannot("read " + file, e);
    }
  }

  private void write(String text) {
    TextFile.replace(file, text.getBytes(ISO_8859_1));
  }
}
