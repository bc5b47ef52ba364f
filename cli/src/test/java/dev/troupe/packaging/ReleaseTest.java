package dev.troupe.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The zip that {@code scripts/build} leaves for publishing, used as a newcomer would. */
class ReleaseTest {
  @TempDir static Path downloads;
  private static Path zip;

  private Sandbox sandbox;

  static Path builtZip() throws IOException {
    return asset("*.zip");
  }

  private static Path asset(String glob) throws IOException {
    try (var found = Files.newDirectoryStream(Sandbox.REPOSITORY.resolve("target/assets"), glob)) {
      return found.iterator().next();
    }
  }

  @BeforeAll
  static void download() throws IOException {
    zip = builtZip();
    try (var contents = FileSystems.newFileSystem(zip, Map.of("enablePosixFileAttributes", true));
        var entries = Files.list(contents.getPath("/"))) {
      Path program = contents.getPath("/troupe");
      assertThat(entries).containsExactly(program);
      Files.setPosixFilePermissions(
          Files.copy(program, downloads.resolve("troupe")), Files.getPosixFilePermissions(program));
    }
  }

  @BeforeEach
  void setUp(@TempDir Path folder) {
    sandbox =
        new Sandbox(folder)
            .setEnv("JAVA_HOME", "/nowhere")
            .write("a.spec.luau", Sandbox.LEST + "it('t', function() end)");
  }

  private Running start(Path program, String... arguments) {
    return sandbox.start(
        Stream.concat(Stream.of(program.toString()), Stream.of(arguments)).toList());
  }

  private Running start(String... arguments) {
    return start(downloads.resolve("troupe"), arguments);
  }

  @Test
  void isNamedForToolManagersAndSmall() throws IOException {
    assertThat(zip.getFileName().toString())
        .matches("troupe-\\d+\\.\\d+\\.\\d+-(linux|macos|windows)-(x86_64|aarch64)\\.zip");
    assertThat(Files.size(zip)).isLessThanOrEqualTo(60_000_000);
  }

  @Test
  void firstRunsMayStartTogetherAndJavaAcceptsBothCaches() {
    // In this mode Java stops rather than do without its cache.
    sandbox.setEnv("JDK_JAVA_OPTIONS", "-XX:AOTMode=on");
    try {
      // Starting Lune needs Troupe's jar, which is not where the cache was made.
      for (Running run : List.of(start(), start(), start("--no-daemon", "--backend", "lune"))) {
        assertThat(run.finish().exits(0).out()).contains("1 passed");
      }
    } finally {
      assertThat(start("daemon", "stop").finish().out()).contains("has stopped");
    }
  }

  @Test
  void theCachesHoldNoCodeForTheProcessorThatMadeThem() {
    sandbox.setEnv("_JAVA_OPTIONS", "-XX:+AOTAdapterCaching -Xlog:aot+codecache+init=info:stderr");
    for (String route : List.of("--no-daemon", "--no-color")) {
      assertThat(start(route).finish().exits(0).err())
          .contains("AOT Code Cache is empty")
          .doesNotContain("AOT code entries");
    }
    start("daemon", "stop").finish().exits(0);
  }

  @Test
  void aCacheFolderThatCannotBeMadeIsNamed() {
    sandbox.setEnv("TROUPE_CACHE_DIR", "a.spec.luau");
    Outcome outcome = start().finish().exits(2);
    assertThat(outcome.err()).contains("Cannot unpack Troupe", "a.spec.luau", "TROUPE_CACHE_DIR");
  }

  @Test
  void installsItselfAndLeavesOtherFilesAlone() throws IOException {
    Path home = Files.createDirectories(sandbox.outside().resolve("home"));
    Files.writeString(home.resolve(".bashrc"), "alias a=b\n");
    sandbox.setEnv("HOME", home.toString()).setEnv("PATH", "/nowhere");
    for (int twice = 0; twice < 2; twice++) {
      start("self", "install").finish().exits(0);
    }
    assertThat(Files.readAllLines(home.resolve(".bashrc")))
        .hasSize(2)
        .last()
        .asString()
        .contains(".troupe/bin");
    Path installed = home.resolve(".troupe/bin/troupe");
    for (String notice : List.of("LICENSE", "NOTICE.md")) {
      assertThat(home.resolve(".troupe/" + notice))
          .hasSameTextualContentAs(Sandbox.REPOSITORY.resolve(notice));
    }
    Path link = Files.createSymbolicLink(home.resolve("link"), installed);
    sandbox.setEnv("JDK_JAVA_OPTIONS", "-XX:AOTMode=on");
    assertThat(start(link).finish().exits(0).out()).contains("1 passed");
    assertThat(start(installed, "daemon", "stop").finish().out()).contains("has stopped");

    Files.writeString(home.resolve(".troupe/bin/mine"), "");
    start(installed, "self", "uninstall").finish().exits(0);
    assertThat(home.resolve(".bashrc")).hasContent("alias a=b");
    try (var left = Files.walk(home.resolve(".troupe"))) {
      assertThat(left.filter(Files::isRegularFile))
          .containsExactly(home.resolve(".troupe/bin/mine"));
    }
  }

  @Test
  void theExtensionCarriesTheLicence() throws IOException {
    try (var extension = FileSystems.newFileSystem(asset("*.vsix"))) {
      assertThat(extension.getPath("extension/LICENSE.txt"))
          .hasSameTextualContentAs(Sandbox.REPOSITORY.resolve("LICENSE"));
      assertThat(extension.getPath("extension/NOTICE.md")).isNotEmptyFile();
    }
  }
}
