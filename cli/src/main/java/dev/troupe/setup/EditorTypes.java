package dev.troupe.setup;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.troupe.framework.jest.Jest;
import dev.troupe.framework.lest.Lest;
import dev.troupe.framework.testez.TestEz;
import dev.troupe.input.TextFile;
import dev.troupe.pipeline.discovery.Discovered;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Resources;
import dev.troupe.project.files.Submodules;
import dev.troupe.project.files.Workspace;
import dev.troupe.report.Console;
import dev.troupe.source.resolve.AliasFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gives luau-lsp the types of a project's test framework, where lest keeps its own. Runs never read
 * them.
 */
public final class EditorTypes {
  public static final String FILE = ".lest/core/init.luau";

  private static final String WORLD_FILE = ".lest/troupe/world.luau";
  private static final String TARGET = "./.lest/core";

  private final Workspace workspace;
  private final Console console;

  public EditorTypes(Workspace workspace, Console console) {
    this.workspace = workspace;
    this.console = console;
  }

  /** lest's own copy has types too, and is left alone. */
  public void write() {
    String types = Resources.text("troupe/init/lest.luau");
    if (workspace.isFile(FILE)
        && !workspace.read(FILE).text().contains(types.lines().skip(1).findFirst().orElseThrow())) {
      console.note(FILE + " is not Troupe's, so it was left as it is");
    } else {
      TextFile.replace(workspace.root().resolve(FILE), types);
      console.print("Wrote " + FILE + "\n");
    }
  }

  /** Writes the types of each framework that the specs use, or lest's if there is none. */
  public void writeFor(Discovered found) {
    var frameworks = new TreeSet<String>();
    found
        .suites()
        .forEach(suite -> suite.specs().forEach(spec -> frameworks.add(spec.recipe().framework())));
    List<String> defined = Stream.of(TestEz.NAME, Jest.NAME).filter(frameworks::contains).toList();
    if (defined.isEmpty() || frameworks.contains(Lest.NAME)) {
      write();
      addAlias();
    }
    for (String framework : defined) {
      String file = ".lest/" + framework + ".d.luau";
      TextFile.replace(
          workspace.root().resolve(file), Resources.text("troupe/init/" + framework + ".d.lua"));
      console.print(
          "Wrote %s; add it to your editor's setting luau-lsp.types.definitionFiles\n"
              .formatted(file));
    }
    writeForWorld();
  }

  /** Writes those of {@code @troupe/world}, if the project has a place for a world to start. */
  public void writeForWorld() {
    if (Submodules.findOutside(workspace, "**/*.project.{json,jsonc}").stream()
        .anyMatch(file -> workspace.read(file).text().contains("DataModel"))) {
      TextFile.replace(
          workspace.root().resolve(WORLD_FILE), Resources.text("troupe/init/world.luau"));
      console.print("Wrote " + WORLD_FILE + "\n");
      addAlias("troupe", "./" + Paths.parent(WORLD_FILE));
    }
  }

  public void addAlias() {
    addAlias("lest", TARGET);
  }

  /** Only plain JSON is rewritten: anything else would lose its comments. */
  private void addAlias(String name, String target) {
    if (workspace.isFile(AliasFiles.LUAU)) {
      console.print(
          "Add this under luau.aliases in "
              + AliasFiles.LUAU
              + ":\n  "
              + name
              + " = \""
              + target
              + "\",\n");
      return;
    }
    // The workspace would not know of a file that an earlier call has made.
    Path file = workspace.root().resolve(AliasFiles.JSON);
    String text = Files.isRegularFile(file) ? TextFile.read(file) : "{}";
    if (Pattern.compile("(?im)^[^/\\n]*\"" + name + "\"\\s*:").matcher(text).find()) {
      return;
    }
    var json = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    try {
      if (json.readTree(text) instanceof ObjectNode config
          && (!config.has("aliases") || config.get("aliases").isObject())) {
        var aliases = config.withObjectProperty("aliases");
        if (aliases.propertyStream().noneMatch(alias -> alias.getKey().equalsIgnoreCase(name))) {
          aliases.put(name, target);
          var layout =
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                  .withObjectIndenter(new DefaultIndenter("  ", "\n"));
          TextFile.replace(file, json.writer(layout).writeValueAsString(config) + "\n");
          console.print("Added the alias " + name + " to " + AliasFiles.JSON + "\n");
        }
        return;
      }
    } catch (JsonProcessingException _) {
      // It has comments, or is broken; either way it is the user's to edit.
    }
    console.print(
        "Add this under \"aliases\" in "
            + AliasFiles.JSON
            + ":\n  \""
            + name
            + "\": \""
            + target
            + "\"\n");
  }
}
