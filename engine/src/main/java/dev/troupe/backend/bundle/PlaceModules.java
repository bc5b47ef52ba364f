package dev.troupe.backend.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.project.files.ContentCache;
import dev.troupe.project.files.Source;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.rojo.FileKind;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ModuleScripts that a Rojo tree puts in a place, for {@code engine/place.luau} to find. */
final class PlaceModules {
  private static final int DIGEST_BYTES = 8;
  private static final ContentCache<String> DIGESTS = new ContentCache<>(8 << 20, _ -> 160);

  private final Workspace workspace;
  private final BundleDelivery.Mapped mapped;
  private final Map<String, FileKind> modules = new LinkedHashMap<>();
  private final Map<String, Integer> copies = new HashMap<>();
  private final List<Object> services;

  private PlaceModules(Workspace workspace, @Nullable RojoTree tree, BundleDelivery.Mapped mapped) {
    this.workspace = workspace;
    this.mapped = mapped;
    services = tree == null ? List.of() : entriesBelow(tree.root());
  }

  static PlaceModules of(
      Workspace workspace, @Nullable RojoTree tree, BundleDelivery.Mapped mapped) {
    return workspace.derived(
        Arrays.asList(PlaceModules.class, tree, mapped),
        PlaceModules.class,
        () -> new PlaceModules(workspace, tree, mapped));
  }

  /** Each file that becomes a ModuleScript, and whether it is source or data. */
  Map<String, FileKind> modules() {
    return modules;
  }

  List<Object> services() {
    return services;
  }

  private List<Object> entriesBelow(RojoNode parent) {
    var entries = new ArrayList<Object>();
    var names = new HashSet<String>();
    for (RojoNode node : parent.children()) {
      // The engine can find only the first child of each name.
      Map<String, Object> entry = names.add(node.name()) ? entryOf(node) : Map.of();
      if (entry.size() > 1) {
        entries.add(entry);
      }
    }
    return entries;
  }

  private Map<String, Object> entryOf(RojoNode node) {
    var entry = new HashMap<String, Object>(Map.of("name", node.name()));
    String file = node.file();
    FileKind kind = node.kind();
    if (file != null
        && kind != null
        && node.className().equals("ModuleScript")
        && workspace.isFile(file)) {
      int copy = copies.merge(file, 1, Integer::sum);
      modules.put(file, kind);
      entry.put("id", copy == 1 ? file : file + "#" + copy);
      if (mapped == BundleDelivery.Mapped.VERIFIED && kind.isScript()) {
        entry.put("digest", DIGESTS.get(workspace.read(file), PlaceModules::digestOf));
      }
    }

    if (mapped != BundleDelivery.Mapped.TRUSTED && node.ownsChildren()) {
      entry.put("only", node.children().stream().map(RojoNode::name).toList());
    }
    List<Object> children = entriesBelow(node);
    if (!children.isEmpty()) {
      entry.put("children", children);
    }
    if (entry.size() > 1 && mapped == BundleDelivery.Mapped.CARRIED) {
      entry.put("class", node.className());
    }
    return entry;
  }

  /** Rojo and Studio may each change line endings, so those do not count. */
  private static String digestOf(Source source) {
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256")
              .digest(source.text().replace("\r", "").getBytes(UTF_8));
      return HexFormat.of().formatHex(hash, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
