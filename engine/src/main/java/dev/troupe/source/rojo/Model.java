package dev.troupe.source.rojo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.troupe.input.ToolError;
import dev.troupe.luau.RobloxFormats;
import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.roblox.ApiClass;
import dev.troupe.source.roblox.ApiDatabase;
import dev.troupe.source.roblox.PackedValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.msgpack.core.MessagePack;

/**
 * The Instances in a model or place file, binary or XML. They are numbered from 1, parents before
 * their children, and 0 stands for the file's top level.
 */
public final class Model {
  private static final int MAX_DEPTH = 1000;
  private static final int MAX_CACHED_BYTES = 64 << 20;
  private static final String GIT_LFS_POINTER = "version https://git-lfs";
  private static final ContentCache<Model> CACHE =
      new ContentCache<>(MAX_CACHED_BYTES, model -> model.packed.length);

  private final byte[] packed;
  private final List<Item> items = new ArrayList<>();

  /**
   * One Instance.
   *
   * @param last the number of its last descendant, or its own
   * @param offset where its properties are, which stay packed until they are asked for
   */
  public record Item(
      String className, String name, int parent, int last, boolean isTagged, int offset) {}

  /** As Rojo's JSON would have them, except that a reference is the number of an item. */
  public record Details(Map<String, Object> properties, Map<?, ?> attributes) {}

  private Model(byte[] packed) throws IOException {
    this.packed = packed;
    var open = new ArrayList<Integer>();
    try (var reader = MessagePack.newDefaultUnpacker(packed)) {
      while (reader.hasNext()) {
        reader.unpackArrayHeader();
        String className = reader.unpackString().intern();
        String name = reader.unpackString();
        int parent = reader.unpackInt();
        int offset = (int) reader.getTotalReadBytes();
        boolean isTagged = false;
        for (int left = reader.unpackMapHeader(); left > 0; left--) {
          isTagged |= reader.unpackString().equals("Tags");
          reader.skipValue();
        }
        closeBelow(parent, open);
        items.add(new Item(className, name, parent, 0, isTagged, offset));
        open.add(items.size());
        if (open.size() > MAX_DEPTH) {
          throw new IOException("it is more than " + MAX_DEPTH + " levels deep");
        }
      }
    }
    closeBelow(0, open);
  }

  private void closeBelow(int parent, List<Integer> open) {
    while (!open.isEmpty() && open.getLast() != parent) {
      int number = open.removeLast();
      Item it = item(number);
      items.set(
          number - 1,
          new Item(it.className, it.name, it.parent, items.size(), it.isTagged, it.offset));
    }
  }

  /** The model of a node. Throws a {@link ToolError} if Rojo would not take its file. */
  public static Model of(Workspace workspace, RojoNode node) {
    Model model = read(workspace, requireNonNull(node.file()));
    int roots = model.childrenOf(0).size();
    if (roots != 1) {
      throw new ToolError(
          "%s has %d Instances at its top level, and Rojo takes a model with one"
              .formatted(node.file(), roots));
    }
    return model;
  }

  /** Throws a {@link ToolError} if the file cannot be read. */
  public static Model read(Workspace workspace, String path) {
    return workspace.derived(
        List.of(Model.class, path),
        Model.class,
        () -> CACHE.get(workspace.read(path), source -> parse(path, source.bytes())));
  }

  private static Model parse(String path, byte[] file) {
    String start = new String(file, 0, Math.min(file.length, GIT_LFS_POINTER.length()), ISO_8859_1);
    if (start.equals(GIT_LFS_POINTER)) {
      throw new ToolError(path + " is only Git LFS's pointer to the file; run `git lfs pull`");
    }
    try {
      return new Model(RobloxFormats.readModel(file));
    } catch (IOException e) {
      throw new ToolError(
          "%s is not a valid model or place; save it from Studio again (%s)"
              .formatted(path, e.getMessage()),
          e);
    }
  }

  public List<Item> items() {
    return List.copyOf(items);
  }

  public Item item(int number) {
    return items.get(number - 1);
  }

  List<Integer> childrenOf(int number) {
    var children = new ArrayList<Integer>();
    int last = number == 0 ? items.size() : item(number).last;
    for (int child = number + 1; child <= last; child = item(child).last + 1) {
      children.add(child);
    }
    return children;
  }

  List<Integer> modulesNamed(Pattern name) {
    return IntStream.rangeClosed(1, items.size())
        .filter(number -> item(number).className.equals("ModuleScript"))
        .filter(number -> name.matcher(item(number).name).matches())
        .boxed()
        .toList();
  }

  /** The names down to an item, each after a slash. */
  String pathOf(int number) {
    return number == 0 ? "" : pathOf(item(number).parent) + "/" + item(number).name;
  }

  /** The properties that scripts can reach and that are not at their defaults, and attributes. */
  public Details details(int number) {
    Item item = item(number);
    ApiClass api = ApiDatabase.bundled().classNamed(item.className);
    var properties = new LinkedHashMap<String, Object>();
    Map<?, ?> attributes = Map.of();
    for (var saved : ((Map<?, ?>) PackedValues.at(packed, item.offset)).entrySet()) {
      String key = (String) saved.getKey();
      var value = (Map<?, ?>) saved.getValue();
      String property = api == null ? null : api.propertySavedAs(key);
      if (key.equals("Attributes")) {
        if (value.containsKey("Unread")) {
          throw new ToolError(
              "the saved attributes of the %s \"%s\" are damaged, or of a type that Troupe does not know"
                  .formatted(item.className, item.name));
        }
        attributes = value;
      } else if (key.equals("Tags")) {
        properties.put(key, value);
      } else if (property != null) {
        properties.put(property, value);
      }
    }
    return new Details(properties, attributes);
  }
}
