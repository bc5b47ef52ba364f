package dev.troupe.project.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;

/** The files that ship inside Troupe. */
public final class Resources {
  private Resources() {}

  public static byte[] bytes(String name) {
    try (InputStream content = Resources.class.getClassLoader().getResourceAsStream(name)) {
      if (content == null) {
        throw new NoSuchFileException(name);
      }
      return content.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String text(String name) {
    return new String(bytes(name), UTF_8);
  }
}
