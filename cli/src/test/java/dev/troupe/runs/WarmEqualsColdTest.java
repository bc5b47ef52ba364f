package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * After random edits, a warm run equals a cold one, and {@code --changed} misses no changed result.
 */
class WarmEqualsColdTest {
  private static final int MODULES = 6;
  private static final int EDITS = 40;

  private final Random random = new Random(4);
  private Sandbox sandbox;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
  }

  @AfterEach
  void stopDaemon() {
    sandbox.launch("daemon", "stop").finish();
  }

  @Test
  void overRandomEdits() throws IOException {
    sandbox
        .write(
            "troupe.toml",
            "suites.unit.include = ['s*.luau']\nsuites.late = { include = ['late.luau'], default = false }")
        .write(".luaurc", alias(0));
    sandbox
        .write("late.luau", spec("late", "1"))
        .write("sdynamic.luau", spec("dynamic", "require('./m' .. 1)"));
    for (int module = 0; module < MODULES; module++) {
      sandbox
          .write("m" + module + ".luau", module(module))
          .write(
              "s" + module + ".luau",
              spec("s" + module, module == 0 ? "require('@lib')" : "require('./m" + module + "')"));
    }
    git("init", "-q");
    Set<String> before = results("--no-daemon");
    int narrowed = 0;
    for (int edit = 0; edit < EDITS; edit++) {
      git("add", "-A");
      git(
          "-c",
          "user.name=test",
          "-c",
          "user.email=test@example.invalid",
          "commit",
          "-qm",
          "step",
          "--allow-empty");
      String what = edit();
      // Git would overlook an edit that keeps a file's size and time within the same second.
      git("read-tree", "HEAD");
      Set<String> cold = results("--no-daemon");
      assertThat(results()).as("warm, after %s", what).isEqualTo(cold);
      Set<String> selected = results("--changed", "HEAD");
      var different = new HashSet<>(cold);
      different.removeAll(before);
      assertThat(selected).as("--changed, after %s", what).isSubsetOf(cold).containsAll(different);
      narrowed += selected.size() < cold.size() ? 1 : 0;
      before = cold;
    }
    assertThat(narrowed).isGreaterThan(EDITS / 2);
  }

  private String edit() throws IOException {
    int module = random.nextInt(MODULES);
    Path file = sandbox.root().resolve("m" + module + ".luau");
    int kind = Files.exists(file) ? random.nextInt(7) : 7;
    switch (kind) {
      case 0, 1 -> {
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(Files.writeString(file, module(module)), time);
      }
      case 2 -> Files.delete(file);
      case 3 ->
          Files.move(
              file,
              file.resolveSibling("m" + module + ".lua"),
              StandardCopyOption.REPLACE_EXISTING);
      case 4 -> sandbox.write(".luaurc", alias(module));
      case 5 -> sandbox.write(".env", "CI=" + random.nextInt(2));
      case 6 ->
          sandbox.write(
              "snew" + module + ".luau",
              spec("new" + module, "require('./m" + random.nextInt(MODULES) + "')"));
      default -> Files.writeString(file, module(module));
    }
    return "edit " + kind + " of " + module;
  }

  /** Every version of a module has the same length. */
  private String module(int index) {
    int value = 100 + random.nextInt(900);
    return index == MODULES - 1
        ? "return " + value
        : "return %d + require('./m%d')"
            .formatted(value, index + 1 + random.nextInt(MODULES - index - 1));
  }

  private static String alias(int module) {
    return "{ \"aliases\": { \"lib\": \"./m" + module + "\" } }";
  }

  private static String spec(String name, String value) {
    return LEST + "it('" + name + " ' .. " + value + ", function() end)";
  }

  private Set<String> results(String... arguments) {
    Outcome outcome =
        sandbox
            .launch(
                Stream.concat(Stream.of("--reporter", "json"), Stream.of(arguments))
                    .toArray(String[]::new))
            .finish();
    assertThat(outcome.exit()).as("%s", outcome).isLessThan(2);
    return outcome.events().stream()
        .filter(event -> event.has("attempt"))
        .map(
            event ->
                event.path("file")
                    + " "
                    + event.path("name")
                    + event.path("failure").path("message"))
        .collect(Collectors.toSet());
  }

  private void git(String... arguments) {
    sandbox.start(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList()).finish().exits(0);
  }
}
