package dev.troupe.lunit;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A roblox-ts project with the real compiler. Its lunit is the example's stand-in, or the compiled
 * package at {@code LUNIT_PACKAGE} if that is set.
 */
public final class LunitSandbox {
  static final Path EXAMPLE = Sandbox.REPOSITORY.resolve("examples/lunit");

  private LunitSandbox() {}

  public static Sandbox create(Path temporary, String packageName) throws IOException {
    var project = new Sandbox(temporary);
    project.write("package.json", "{\"name\": \"%s\"}".formatted(packageName));
    project.write("tsconfig.json", Files.readString(EXAMPLE.resolve("tsconfig.json")));
    Path tools =
        Path.of(
                requireNonNullElse(
                    System.getenv("TROUPE_TOOLS"),
                    System.getProperty("user.home") + "/.cache/troupe-tools"))
            .resolve("node/node_modules");
    Path modules = project.root().resolve("node_modules");
    for (String name : List.of("roblox-ts", ".bin", "@rbxts/types", "@rbxts/compiler-types")) {
      assertThat(tools.resolve(name)).as("scripts/test installs roblox-ts").exists();
      Files.createDirectories(modules.resolve(name).getParent());
      Files.createSymbolicLink(modules.resolve(name), tools.resolve(name));
    }
    String real = System.getenv("LUNIT_PACKAGE");
    Path lunit = real == null ? EXAMPLE.resolve("stand-in") : Path.of(real);
    copy(lunit.resolve("out"), project, "node_modules/@rbxts/lunit/out");
    return project.write(
        "node_modules/@rbxts/lunit/package.json", Files.readString(lunit.resolve("package.json")));
  }

  static void copy(Path folder, Sandbox project, String to) throws IOException {
    try (var paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        project.write(to + "/" + folder.relativize(file), Files.readString(file));
      }
    }
  }

  /** A file with one class, {@code Subject}, that has one test, {@code works}. */
  static String test(String imports, String body) {
    return """
        import { Assert, Test } from "@rbxts/lunit"; %s
        class Subject {
          @Test public works() {
            %s
          }
        }
        export = Subject;
        """
        .formatted(imports, body);
  }

  /** From {@code troupe lunit --json}, each test by {@code Class.method}. */
  static Map<String, JsonNode> tests(Outcome outcome) {
    var tests = new LinkedHashMap<String, JsonNode>();
    for (JsonNode test : outcome.events().getFirst().path("tests")) {
      String name = test.path("className").asText() + "." + test.path("methodName").asText();
      tests.put(tests.containsKey(name) ? name + "#2" : name, test);
    }
    return tests;
  }

  /** Each test as {@code Class.method status}, and then its message if it has one. */
  static List<String> verdicts(Outcome outcome) {
    return tests(outcome).entrySet().stream()
        .map(
            test ->
                test.getKey()
                    + " "
                    + test.getValue().path("status").asText()
                    + (test.getValue().has("message")
                        ? ": " + test.getValue().path("message").asText()
                        : ""))
        .toList();
  }
}
