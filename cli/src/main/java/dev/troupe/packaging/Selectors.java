package dev.troupe.packaging;

import java.io.IOException;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Names this system's provider of sockets, so that the client opens no jar to look for another. */
public final class Selectors {
  private Selectors() {}

  /** Appends the option to the file of Java's options that is the one argument. */
  public static void main(String[] file) throws IOException {
    String provider = SelectorProvider.provider().getClass().getName();
    Files.writeString(
        Path.of(file[0]),
        "-D" + SelectorProvider.class.getName() + "=" + provider + "\n",
        StandardOpenOption.APPEND);
  }
}
