package dev.troupe.farm.node;

import dev.troupe.farm.api.FarmApi;
import dev.troupe.farm.api.Manifest;
import dev.troupe.farm.api.Refusal;
import dev.troupe.farm.store.BlobStore;
import dev.troupe.input.ToolError;
import dev.troupe.project.files.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The projects of the runs that a node is serving, each rebuilt in a folder. The embedded VM cannot
 * change files, so runs with equal manifests share its folder, and a few such are kept.
 * Thread-safe.
 */
final class Sandboxes {
  private static final int KEPT = 4;

  /** What a program needs in order to start. The rest of the node's variables may be secrets. */
  private static final Predicate<String> PASSED_ON =
      Manifest.NODES_OWN.asMatchPredicate().or(Set.of("LANG", "LC_ALL", "TZ")::contains);

  /** {@code writer} is the run whose programs may change the folder, if there is one. */
  private record Key(Manifest manifest, @Nullable String writer) {}

  private final class Sandbox {
    final Path fence = folder.newSandbox();
    final Set<String> runs = new HashSet<>();
    private @Nullable Workspace workspace;
    private boolean isDeleted;

    synchronized Workspace build(String run, Manifest manifest) throws IOException {
      if (isDeleted) {
        throw new IOException("the run is over");
      } else if (workspace == null || !Files.isDirectory(fence)) {
        NodeFolder.delete(fence);
        NodeFolder.createPrivate(fence);
        unpacker.unpack(run, manifest, fence);
        var environment = new HashMap<>(manifest.environment());
        environment.keySet().removeIf(Manifest.NODES_OWN.asMatchPredicate());
        basics.forEach(environment::putIfAbsent);
        workspace =
            Workspace.fenced(fence.resolve(manifest.root()), environment, fence)
                .withLinks(manifest.links());
      }
      return workspace;
    }

    synchronized void delete() {
      isDeleted = true;
      if (workspace != null) {
        vacate.accept(workspace.root());
      }
      folder.discard(fence);
    }
  }

  private final FarmApi api;
  private final NodeFolder folder;
  private final Unpacker unpacker;
  private final Consumer<Path> vacate;
  private final Map<String, String> basics;
  private final Map<String, Manifest> manifests = new ConcurrentHashMap<>();
  private final Map<Key, Sandbox> sandboxes = new LinkedHashMap<>(16, 0.75f, true);

  Sandboxes(
      FarmApi api,
      NodeFolder folder,
      long storeBytes,
      Map<String, String> environment,
      Consumer<Path> vacate) {
    this.api = api;
    this.vacate = vacate;
    this.folder = folder;
    unpacker = new Unpacker(api, new BlobStore(folder.store(), storeBytes));
    basics = new HashMap<>(environment);
    basics.keySet().removeIf(PASSED_ON.negate());
  }

  /** Blocks until the run's files are in place, or throws a {@link ToolError}. */
  Workspace open(String run, boolean writable) {
    try {
      Manifest manifest =
          manifests.computeIfAbsent(run, _ -> api.require(farm -> farm.manifest(run)));
      return claim(run, new Key(manifest, writable ? run : null)).build(run, manifest);
    } catch (IOException | Refusal | InvalidPathException e) {
      throw new ToolError("the run's files could not be put in place: " + e.getMessage(), e);
    }
  }

  void release(String run) {
    manifests.remove(run);
    evict(run::equals).forEach(Sandbox::delete);
  }

  void releaseAll() {
    manifests.clear();
    evict(_ -> true).forEach(Sandbox::delete);
  }

  private synchronized Sandbox claim(String run, Key key) throws IOException {
    if (!manifests.containsKey(run)) {
      // It was released while its manifest was on the way, and will not be again.
      throw new IOException("the run is over");
    }
    Sandbox sandbox = sandboxes.computeIfAbsent(key, _ -> new Sandbox());
    sandbox.runs.add(run);
    return sandbox;
  }

  private synchronized List<Sandbox> evict(Predicate<String> isOver) {
    var evicted = new ArrayList<Sandbox>();
    for (var oldest = sandboxes.entrySet().iterator(); oldest.hasNext(); ) {
      var entry = oldest.next();
      entry.getValue().runs.removeIf(isOver);
      if (entry.getValue().runs.isEmpty()
          && (entry.getKey().writer != null || sandboxes.size() > KEPT)) {
        evicted.add(entry.getValue());
        oldest.remove();
      }
    }
    return evicted;
  }
}
