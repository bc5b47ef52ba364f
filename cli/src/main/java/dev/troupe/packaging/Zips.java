package dev.troupe.packaging;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Writes the zip files of a release, the same way on every system. */
public final class Zips {
  private Zips() {}

  /** Takes {@code store JAR...} or {@code wrap PROGRAM ZIP}. */
  public static void main(String[] arguments) throws IOException {
    switch (arguments[0]) {
      case "store" -> {
        for (int i = 1; i < arguments.length; i++) {
          store(Path.of(arguments[i]));
        }
      }
      case "wrap" -> wrap(Path.of(arguments[1]), Path.of(arguments[2]));
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  /**
   * Classes take half the room when they are compressed together, so a jar must not do it first.
   */
  private static void store(Path jar) throws IOException {
    Path draft = Path.of(jar + ".draft");
    try (var from = new ZipFile(jar.toFile());
        var to = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
      for (ZipEntry entry : Collections.list(from.entries())) {
        var stored = new ZipEntry(entry.getName());
        stored.setMethod(ZipEntry.STORED);
        stored.setSize(entry.getSize());
        stored.setCrc(entry.getCrc());
        stored.setTimeLocal(entry.getTimeLocal());
        to.putNextEntry(stored);
        try (var bytes = from.getInputStream(entry)) {
          bytes.transferTo(to);
        }
      }
    }
    Files.move(draft, jar, REPLACE_EXISTING);
  }

  /** Foreman takes a zip's first entry, so the program is its only one. */
  private static void wrap(Path program, Path zip) throws IOException {
    Files.deleteIfExists(zip);
    var options = Map.of("create", true, "enablePosixFileAttributes", true);
    try (var contents = FileSystems.newFileSystem(zip, options)) {
      Path entry = Files.copy(program, contents.getPath(program.getFileName().toString()));
      Files.setPosixFilePermissions(entry, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }
}
