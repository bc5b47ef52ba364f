package dev.troupe.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.cli.ManualPage.Example;
import dev.troupe.client.Call;
import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.frontend.runner.Runner;
import dev.troupe.input.TextFile;
import dev.troupe.luau.SyntaxTree;
import dev.troupe.project.files.Paths;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Follows each page of the manual as a reader would, from the top, in a project of its own. */
class ManualTest {
  private static final String PAGES = "dev.troupe.cli.ManualPage#all";
  private static final Pattern FILE_NAME = Pattern.compile("(?:--|#) (\\S+\\.(?:luau|toml))\n");
  private static final Pattern EXAMPLE_FOLDER = Pattern.compile("\\$ cd (examples/\\w+)");
  private static final Pattern COMMAND = Pattern.compile("(?m)^(?:\\./)?troupe\\b([^#\n]*)");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");

  private final Sandbox project;

  ManualTest(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @ParameterizedTest
  @MethodSource(PAGES)
  void linksLeadSomewhere(ManualPage page) {
    assertThat(page.links()).filteredOn(link -> !leadsSomewhere(page, link)).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(PAGES)
  void examplesWork(ManualPage page) throws IOException {
    // A page may show a file of an example project before it changes to that folder.
    for (Example example : page.examples()) {
      var folder = EXAMPLE_FOLDER.matcher(example.text());
      if (folder.find()) {
        copy(Sandbox.REPOSITORY.resolve(folder.group(1)));
      }
    }
    for (Example example : page.examples()) {
      String text = example.text();
      switch (example.language()) {
        case "console" -> runSession(text);
        case "diff" -> applyEdit(text);
        case "sh" -> parseCommands(text);
        case "luau", "lua" -> {
          assertThat(SyntaxTree.parse(text.getBytes(UTF_8)).error()).as(text).isNull();
          saveIfNamed(text);
        }
        case "toml" -> {
          loadConfig(text);
          saveIfNamed(text);
        }
        default -> {}
      }
    }
  }

  private static boolean leadsSomewhere(ManualPage page, String link) {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
    return Files.exists(target)
        && (parts.length == 1 || new ManualPage(target).anchors().contains(parts[1]));
  }

  private void copy(Path example) throws IOException {
    try (var files = Files.walk(example)) {
      files
          .filter(Files::isRegularFile)
          .forEach(file -> project.write(Paths.of(example, file), TextFile.read(file)));
    }
  }

  /** A first-line comment names a file. If that exists, the example has to be an excerpt of it. */
  private void saveIfNamed(String text) {
    var name = FILE_NAME.matcher(text);
    if (!name.lookingAt()) {
      return;
    }
    if (Files.exists(project.root().resolve(name.group(1)))) {
      assertThat(shownLines(project.read(name.group(1))))
          .containsSubsequence(shownLines(text.substring(name.end())));
    } else {
      project.write(name.group(1), text);
    }
  }

  /** An edit is three lines: {@code --- FILE}, {@code -OLD} and {@code +NEW}. */
  private void applyEdit(String diff) {
    List<String> lines = diff.lines().toList();
    String file = lines.getFirst().substring("--- ".length());
    String old = lines.get(1).substring(1);
    assertThat(project.read(file)).containsOnlyOnce(old);
    project.write(file, project.read(file).replace(old, lines.get(2).substring(1)));
  }

  /**
   * Each command has to print the lines under it, in order, and to pass unless they show a failure.
   */
  private void runSession(String session) {
    for (String step : session.split("(?m)^\\$ ", -1)) {
      if (step.isEmpty() || step.startsWith("cd ")) {
        continue;
      }
      var command = COMMAND.matcher(step);
      assertThat(command.lookingAt()).as("a troupe command in %s", step).isTrue();
      String shown = step.substring(command.end());
      Outcome outcome = project.run(words(command.group(1)));
      outcome.exits(shown.contains("✗") ? 1 : 0);
      if (!shown.isBlank()) {
        assertThat(shownLines(outcome.out())).containsSubsequence(shownLines(shown));
      }
    }
  }

  /** These need a farm, a Studio or the reader's own files, so only their syntax is checked. */
  private void parseCommands(String script) {
    var call = new Call(List.of(), project.root(), Map.of(), "", 100);
    var invocation = new Invocation(call, new IdleCaller(), new CompletableFuture<>());
    COMMAND
        .matcher(script)
        .results()
        .forEach(command -> Commands.all(invocation).parseArgs(words(command.group(1))));
  }

  /** The files are those that the manual's configs name, which have to exist. */
  private void loadConfig(String config) {
    var box = new Sandbox(project.outside().resolve("config")).write("troupe.toml", config);
    for (String file : List.of("test/setup.lua", "packages/net/init.luau")) {
      box.write(file, "");
    }
    assertThat(AllFrameworks.PROJECTS.readAround(box.root(), box.environment()).warnings())
        .as(config)
        .isEmpty();
  }

  private static String[] words(String arguments) {
    return WORD.matcher(arguments)
        .results()
        .map(word -> word.group(1) == null ? word.group() : word.group(1))
        .toArray(String[]::new);
  }

  /** Without indentation, durations, blank lines, or the {@code ...} that marks a gap. */
  private static List<String> shownLines(String text) {
    return text.lines()
        .map(line -> line.strip().replaceFirst(" \\([\\d.]+m?s\\)$", ""))
        .filter(line -> !line.isEmpty() && !line.equals("..."))
        .toList();
  }

  /** For commands that are parsed and never run. */
  private static final class IdleCaller implements Invocation.Caller {
    @Override
    public Runner runner() {
      throw new AssertionError("parsing needs no runner");
    }

    @Override
    public void write(int descriptor, String text) {}

    @Override
    public int width() {
      return 100;
    }

    @Override
    public void readKeys(IntConsumer keys) {}
  }
}
