package dev.troupe.source.rojo;

import static java.util.Objects.requireNonNull;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Source;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.Programs;
import dev.troupe.source.resolve.Unresolved;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The Instances in an {@code .rbxmx} or {@code .rbxm} file.
 *
 * @param items parents before their children, starting with the root
 */
public record Model(List<Item> items) {
  private static final int MAX_CACHED_ITEMS = 50_000;
  private static final ContentCache<Model> CACHE =
      new ContentCache<>(MAX_CACHED_ITEMS, model -> model.items.size());

  /**
   * One Instance. Its properties and attributes are as Rojo's JSON would have them, and a reference
   * is the number of an item.
   *
   * @param parent the number of an item, from 1, or 0 for the root
   */
  public record Item(
      String className,
      String name,
      int parent,
      Map<String, Object> properties,
      Map<String, Object> attributes) {}

  /** Throws a {@link ToolError} if the node's file cannot be read. */
  public static Model of(Workspace workspace, RojoNode node) {
    String path = requireNonNull(node.file());
    boolean isBinary = node.kind() == FileKind.RBXM;
    return workspace.derived(
        List.of(Model.class, path),
        Model.class,
        () ->
            CACHE.get(
                workspace.read(path),
                source ->
                    XmlModel.read(
                        path, isBinary ? toXml(workspace, path, source) : source.bytes())));
  }

  /** No Java library reads the binary format, and whoever has a Rojo project has Rojo. */
  private static byte[] toXml(Workspace workspace, String path, Source binary) {
    if (workspace.isFenced()) {
      // The folder and the variables are the client's, who could make the program do anything.
      throw new Unresolved("a farm's node does not run rojo to read " + path, List.of(path));
    }
    try {
      Path folder = Files.createTempDirectory("troupe-model");
      Path model = folder.resolve("model.rbxm");
      Path project = folder.resolve("model.project.json");
      Path xml = folder.resolve("model.rbxmx");
      try {
        Files.write(model, binary.bytes());
        Files.writeString(project, "{\"name\": \"model\", \"tree\": {\"$path\": \"model.rbxm\"}}");
        var result =
            Programs.run(
                workspace,
                List.of("rojo", "build", project.toString(), "--output", xml.toString()),
                "it is needed to read " + path + ", unless you save that as .rbxmx");
        if (result.status() != 0) {
          throw new ToolError("rojo cannot read " + path + ":\n" + result.errors().strip());
        }
        return Files.readAllBytes(xml);
      } finally {
        for (Path made : List.of(model, project, xml, folder)) {
          Files.deleteIfExists(made);
        }
      }
    } catch (IOException e) {
      throw ToolError.cannot("convert " + path, e);
    }
  }
}
