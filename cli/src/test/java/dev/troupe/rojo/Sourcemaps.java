package dev.troupe.rojo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A project's Instances, one a line, as the real Rojo has them and as Troupe has. */
final class Sourcemaps {
  private Sourcemaps() {}

  /** Null if Rojo refuses the project. */
  static @Nullable List<String> ofRojo(Path root, String project)
      throws IOException, InterruptedException {
    Process rojo =
        new ProcessBuilder("rojo", "sourcemap", "--include-non-scripts", project)
            .directory(root.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    byte[] json = rojo.getInputStream().readAllBytes();
    if (rojo.waitFor() != 0) {
      return null;
    }
    var lines = new ArrayList<String>();
    add(root, new ObjectMapper().readTree(json), "", lines);
    return lines;
  }

  static List<String> ofTroupe(Path root, String project) {
    var tree = RojoTree.of(new Workspace(root, Map.of(), false), project);
    var lines = new ArrayList<String>();
    add(
        tree.isPlace() ? tree.root() : tree.root().children().getFirst().children().getFirst(),
        "",
        lines);
    return lines;
  }

  private static void add(Path root, JsonNode node, String parent, List<String> lines) {
    // The project's name for its DataModel does not reach a built place.
    boolean isGame = parent.isEmpty() && node.path("className").asText().equals("DataModel");
    String path = parent + "/" + (isGame ? "Game" : node.path("name").asText());
    String source = "";
    for (JsonNode file : node.path("filePaths")) {
      source = Paths.isLuau(file.asText()) ? Paths.written(root, "", file.asText()) : source;
    }
    lines.add(line(path, node.path("className").asText(), source));
    node.path("children").forEach(child -> add(root, child, path, lines));
  }

  private static void add(RojoNode node, String parent, List<String> lines) {
    String path = parent + "/" + node.name();
    String file = node.file();
    lines.add(line(path, node.className(), file != null && Paths.isLuau(file) ? file : ""));
    node.children().forEach(child -> add(child, path, lines));
  }

  /** A sourcemap lists all of a folder's init files, so only the class shows which one counted. */
  private static String line(String path, String className, String source) {
    return path
        + " "
        + className
        + " "
        + source.replaceFirst("init(\\.(server|client|plugin))?\\.luau?$", "init");
  }
}
