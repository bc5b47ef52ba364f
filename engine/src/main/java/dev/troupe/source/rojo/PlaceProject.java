package dev.troupe.source.rojo;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.troupe.input.TextFile;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Writes the Rojo project of a place, for code that has none of its own. */
public final class PlaceProject {
  private PlaceProject() {}

  /** A node that maps a project path, and to which children may be added. */
  public static Map<String, Object> mount(Workspace workspace, String path) {
    return new HashMap<>(Map.of("$path", workspace.root().resolve(path).normalize().toString()));
  }

  /** Writes a place whose ReplicatedStorage has these children, and returns its project path. */
  public static String write(Workspace workspace, Path file, Map<String, Object> storage) {
    var service = new HashMap<>(storage);
    service.put("$className", "ReplicatedStorage");
    var tree = Map.of("$className", "DataModel", "ReplicatedStorage", service);
    TextFile.replace(
        file, new ObjectMapper().valueToTree(Map.of("name", "tests", "tree", tree)).toString());
    return Paths.of(workspace.root(), file);
  }
}
