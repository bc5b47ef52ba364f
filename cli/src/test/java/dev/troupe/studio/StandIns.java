package dev.troupe.studio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.input.TextFile;
import dev.troupe.project.process.Programs;
import dev.troupe.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Puts stand-in engines, and projects that need one, in a sandbox. */
public final class StandIns {
  static final Path FOLDER = Sandbox.REPOSITORY.resolve("studio-plugin/stand-in");

  /** Maps {@code src} to {@code ReplicatedStorage.Lib}. */
  public static final String ROJO_PROJECT =
      """
      {"name": "demo", "tree": {"$className": "DataModel", "ReplicatedStorage": {"Lib": {"$path": "src"}}}}
      """;

  private StandIns() {}

  /** A program that acts as Studio. Each start adds its arguments to {@link #starts}. */
  public static Path studio(Sandbox box) {
    return program(
        box,
        "launched",
        "for word; do [ \"$last\" = --outputFile ] && exec >\"$word\"; last=$word; done");
  }

  static Path gargantuan(Sandbox box) {
    return program(box, "gargantuan", "");
  }

  public static List<String> starts(Sandbox box) {
    Path log = box.outside().resolve("starts");
    return Files.exists(log) ? TextFile.read(log).lines().toList() : List.of();
  }

  /** Builds the project's default Rojo project. */
  public static Path build(Sandbox box, Path place) {
    box.start(List.of("rojo", "build", "--output", place.toString())).finish().exits(0);
    return place;
  }

  static List<String> lune(String script, List<String> arguments) {
    return Stream.concat(
            Stream.of("lune", "run", FOLDER.resolve(script + ".luau").toString()),
            arguments.stream())
        .toList();
  }

  private static Path program(Sandbox box, String script, String preamble) {
    Path file = box.outside().resolve(script);
    TextFile.replace(
        file,
        "#!/bin/sh\necho \"$*\" >>%s\n%s\nexec lune run %s \"$@\"\n"
            .formatted(
                Programs.quoted(box.outside().resolve("starts").toString()),
                preamble,
                Programs.quoted(FOLDER.resolve(script + ".luau").toString())));
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }
}
